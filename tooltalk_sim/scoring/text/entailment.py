"""Runs an entailment model, which says whether one text follows from another or contradicts it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import Any, NamedTuple

from tooltalk_sim.errors import InputError, RunAbortedError, shorten

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
_NAME = "nli"
_MOST_TOKENS = 320
_TOKENS_A_BATCH = 768

Pair = tuple[str, str]
"""A premise and a hypothesis."""


class Inference(NamedTuple):
    follows: float
    contradicts: float


def entailment_model(name: str | None) -> str | None:
    """The repository or folder that a judge's name stands for, if it is `nli` or `nli:REPO_OR_FOLDER`."""
    prefix, colon, source = (name or "").partition(":")
    if prefix != _NAME:
        return None
    if colon and not source:
        raise InputError("--judge-model nli: names no model. Write nli, or nli:REPO_OR_FOLDER.")
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            "--judge-model nli needs torch and transformers. In the project's folder, run: pip install '.[nli]'"
        )
    return source or DEFAULT_MODEL


class EntailmentModel:
    def __init__(self, source: str) -> None:
        self.source = source

    def infer(self, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, Inference]]:
        """In batches of like length, since padding costs as much as text."""
        import torch

        tokenizer, model, columns = self._parts
        encoded = {pair: tokenizer(*pair, truncation=True, max_length=_MOST_TOKENS) for pair in pairs}
        waiting = sorted(encoded, key=lambda pair: -len(encoded[pair].input_ids))
        while waiting:
            size = _TOKENS_A_BATCH // len(encoded[waiting[0]].input_ids)
            batch, waiting = waiting[:size], waiting[size:]
            with torch.inference_mode():
                logits = model(**tokenizer.pad([encoded[pair] for pair in batch], return_tensors="pt")).logits
            for pair, row in zip(batch, logits.softmax(-1)[:, columns].tolist(), strict=True):
                yield pair, Inference(*(round(chance, 3) for chance in row))

    @cached_property
    def _parts(self) -> tuple[Any, Any, list[int]]:
        import transformers

        from tooltalk_sim.scoring.text.quantization import for_the_cpu

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.source)
            model = transformers.AutoModelForSequenceClassification.from_pretrained(self.source, dtype="auto").eval()
        except (OSError, ValueError) as error:
            why = shorten(str(error).partition("\n")[0], 120)
            raise RunAbortedError(f"{self.source} could not be loaded: {why} Check its name and the network.") from None
        labels = {label.lower(): column for column, label in model.config.id2label.items()}
        if not {"entailment", "contradiction"} <= set(labels):
            raise RunAbortedError(f"{self.source} lacks the labels entailment and contradiction. Name an NLI model.")
        return tokenizer, for_the_cpu(model), [labels["entailment"], labels["contradiction"]]
