"""Downloads and converts the model's weights once, and then finds them in the cache."""

from collections.abc import Callable
from pathlib import Path

from tooltalk_sim.agents.local.cache import CACHE_VARIABLE, CachedFile
from tooltalk_sim.errors import InputError, shorten

MODEL_ID = "ibm-granite/granite-4.0-350m"
MODEL_REVISION = "bd8a1497065c0d6ba1ef19af6b0d2b14bacf71c2"

_CHECKPOINT_FILES = ("config.json", "tokenizer.json", "chat_template.jinja", "model.safetensors")
_CONVERTED_NAME = f"{MODEL_ID.partition('/')[2]}-{MODEL_REVISION[:8]}-q8_0"


def converted_model(folder: Path, say: Callable[[str], None]) -> Path:
    cached = CachedFile(folder, _CONVERTED_NAME, ".gguf")
    try:
        if path := cached.intact():
            return path
        if cached.copies():
            say("The cached model is damaged, so it will be made again.")
        with cached.locked(), cached.draft() as draft:
            if made_by_another_run := cached.intact():
                return made_by_another_run
            checkpoint = _checkpoint(say)
            say("Converting the model to 8 bits (once, about 10 seconds).")
            _convert(checkpoint, draft)
            return cached.publish(draft)
    except OSError as error:
        raise InputError(
            f"Cannot keep the local model in {folder} ({error.strerror or error}). "
            f"It needs 500 MB there: make room, or set {CACHE_VARIABLE} to another folder."
        ) from error


def _checkpoint(say: Callable[[str], None]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    found = [try_to_load_from_cache(MODEL_ID, name, revision=MODEL_REVISION) for name in _CHECKPOINT_FILES]
    paths = [path for path in found if isinstance(path, str)]
    if len(paths) < len(_CHECKPOINT_FILES):
        say(f"Downloading {MODEL_ID} from huggingface.co (once, 712 MB).")
        try:
            paths = [hf_hub_download(MODEL_ID, name, revision=MODEL_REVISION) for name in _CHECKPOINT_FILES]
        except Exception as error:  # The hub passes on the errors of whichever transport it uses.
            reason = shorten(" ".join(str(error.__cause__ or error).split()), 160)
            raise InputError(
                f"Cannot download {MODEL_ID} ({reason}). Check the network and that the Hugging Face "
                "cache (HF_HOME) has 712 MB free, or choose another --model."
            ) from error
    return Path(paths[0]).parent


def _convert(checkpoint: Path, target: Path) -> None:
    from tooltalk_sim.agents.local.convert import convert

    try:
        convert(checkpoint, target)
    except (ValueError, KeyError) as error:
        raise InputError(
            f"The download of {MODEL_ID} is damaged ({shorten(str(error))}). "
            f"Delete {checkpoint.parent.parent} and run again."
        ) from error
