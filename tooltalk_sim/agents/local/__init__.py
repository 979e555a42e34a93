"""Serves the embedded model as an OpenAI-compatible endpoint on loopback, importing its extra only then."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

from tooltalk_sim.agents.local.cache import cache_folder
from tooltalk_sim.agents.local.process import server_process
from tooltalk_sim.agents.local.prompt_state import PromptState
from tooltalk_sim.agents.local.weights import MODEL_ID, MODEL_REVISION, converted_model
from tooltalk_sim.agents.providers.wire_api import Address

__all__ = ["MODEL_ID", "MODEL_REVISION", "SAMPLING", "SECONDS_PER_TURN", "missing_packages", "serve"]

SECONDS_PER_TURN = 12.0
"""On the hard set, with two cores."""

SAMPLING: dict[str, Any] = {"temperature": 0, "max_tokens": 512}
"""Greedy, and bounded because the model can repeat itself."""

_PACKAGES = ("gguf", "huggingface_hub", "xllamacpp")


def missing_packages() -> list[str]:
    return [name for name in _PACKAGES if find_spec(name) is None]


@contextmanager
def serve(say: Callable[[str], None]) -> Iterator[Address]:
    model_path = converted_model(cache_folder(), say)
    api_key = secrets.token_urlsafe(32)
    with server_process(model_path, MODEL_ID, api_key) as address:
        state = PromptState(model_path, address, api_key)
        if not state.restore():
            say("Reading the tool descriptions for the first time (about 35 seconds on two cores).")
        yield Address(f"{address}/v1", api_key)
        # Not after an error or Ctrl-C, when saving would wait behind the request in progress.
        state.save()
