"""Measures how alike two texts are as ToolTalk does, by the cosine of DistilBERT's [CLS] vectors."""

from functools import cached_property, lru_cache
from importlib.util import find_spec
from typing import Any

from tooltalk_sim.errors import InputError, RunAbortedError

MODEL_ID = "distilbert/distilbert-base-uncased"


def require_paper_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            "--scoring paper needs torch and transformers. In the project's folder, run: pip install '.[paper]'"
        )


class DistilBert:
    def __init__(self) -> None:
        self._vector = lru_cache(maxsize=4096)(self._embed)

    def __call__(self, first: str, second: str) -> float:
        return float(self._vector(first) @ self._vector(second))

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL_ID)
            return tokenizer, transformers.AutoModel.from_pretrained(MODEL_ID).eval()
        except OSError:
            raise RunAbortedError(f"{MODEL_ID} (270 MB) could not be fetched. Check the network.") from None

    def _embed(self, text: str) -> Any:
        import torch

        tokenizer, model = self._parts
        with torch.inference_mode():
            vector = model(**tokenizer(text, truncation=True, return_tensors="pt")).last_hidden_state[0, 0]
        return vector / vector.norm()
