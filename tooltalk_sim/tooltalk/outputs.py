"""Reads a ToolTalk output folder as predictions."""

from collections.abc import Iterator
from pathlib import Path

from tooltalk_sim.datasets.folder import files_under
from tooltalk_sim.files import Document, OpenSection, read_json
from tooltalk_sim.jsontext import Json
from tooltalk_sim.tooltalk.loader import without_session


class _PredictedRequest(OpenSection):
    api_name: str = ""
    parameters: object = None


class _Prediction(OpenSection):
    role: str
    request: _PredictedRequest | None = None
    text: str = ""


class _OutputMessage(OpenSection):
    role: str
    predictions: list[_Prediction] | None = None


class _Output(OpenSection):
    conversation: list[_OutputMessage]


def read_outputs(folder: Path) -> Iterator[Document]:
    for path in files_under(folder, ".json"):
        document = read_json(path)
        messages = document.parse(_Output, document.data).conversation
        turns = [_turn(index, message) for index, message in enumerate(messages) if message.role == "assistant"]
        if all("error" in turn for turn in turns):
            raise document.error((), "holds no predictions. Give the folder that ToolTalk's --output_dir named.")
        yield Document(str(path), {"conversation": path.stem, "turns": turns})


def _turn(index: int, message: _OutputMessage) -> Json:
    if message.predictions is None:
        return {"index": index, "error": "ToolTalk's output has no prediction for this turn."}
    requests = [prediction.request for prediction in message.predictions if prediction.request]
    return {
        "index": index,
        # ToolTalk stores null for arguments that it could not parse.
        "calls": [
            {"name": r.api_name, "arguments": "null" if r.parameters is None else without_session(r.parameters)}
            for r in requests
        ],
        "reply": "\n".join(prediction.text for prediction in message.predictions if prediction.text),
    }
