"""Recovers the settings that a run was played with, and spells them as flags again."""

import shlex
from pathlib import Path

from tooltalk_sim.credentials import MASK, recorded_fields, recorded_url
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.report import text
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.settings.commands import EvaluateSettings, ShrinkSettings
from tooltalk_sim.settings.groups import Destination, Limits, Selection

_PATHS = ("dataset", "database", "tool_docs")
_PRICES = {"price": "prices", "judge_price": "judge_prices", "user_price": "user_prices"}
_NOT_REPEATED = {*Selection.declared(), *Destination.declared(), *Limits.declared(), *_PRICES, "system_prompt"}
_NOT_REPEATED -= {"plugins", "tool_timeout"}


def settings_of(run: RunFolder, given: ShrinkSettings) -> EvaluateSettings:
    manifest = run.manifest
    if manifest.command != "evaluate":
        raise InputError(
            f"{run.path}: is a run of `{manifest.command}`, which cannot be played again with less. "
            "Give a run of `evaluate`."
        )
    recorded = manifest.conditions | manifest.settings
    values = {name: value for name in EvaluateSettings.declared() if (value := recorded.get(name)) is not None}
    values = {name: value for name, value in values.items() if name not in ("against", "trials", "limit")}
    values |= {name: Path(values[name]) for name in _PATHS if name in values}
    values |= {name: recorded[key] for name, key in _PRICES.items() if recorded.get(key)}
    values["plugins"] = list(map(Path, values.get("plugins", ())))
    if values.get("system_prompt") == Prompting().recorded(run.snapshot.conversations.values())["system_prompt"]:
        del values["system_prompt"]
    for role in ("judge", "user"):
        if values.get(f"{role}_base_url") and values.get("api", "chat") != "chat":
            values.setdefault(f"{role}_api", "chat")
        if values.get(f"{role}_base_url") == values.get("base_url"):  # So that it follows --base-url, with its key.
            values.pop(f"{role}_base_url", None)
    again = {name: value for name, value in given.given(EvaluateSettings).items() if name not in ("out", "reset")}
    _require_given_again(run.path, recorded, again)
    if "base_url" in again and values["model"].startswith("agent:"):
        again["model"] = f"agent:{again.pop('base_url')}"
    settings = EvaluateSettings(**values | again).checked()
    _require_paths(run.path, settings)
    return settings


def _require_given_again(run: Path, recorded: Json, again: Json) -> None:
    """What a run does not store, because it may be a key, or does not pass on, because it touches real data."""
    headers = {name.lower() for name, _ in again.get("header", ())}
    flags = [f"--header '{name}: VALUE'" for name in recorded.get("headers") or () if name not in headers]
    stored = {"base_url": recorded.get("base_url") or recorded["model"], "extra_body": recorded.get("extra_body")}
    for name, value in stored.items():
        if name not in again and (MASK in dumps(value) or "hidden-" in dumps(value)):
            flags.append(f"--{name.replace('_', '-')}")
    if flags:
        raise InputError(f"{run}: does not store what may be a key. Give {' and '.join(flags)} again.")
    if (real_calls := recorded.get("real_calls")) and "real_calls" not in again:
        raise InputError(
            f"{run}: made calls on real data, and shrinking makes them hundreds of times. "
            f"To allow that, add --real-calls {real_calls}."
        )


def _require_paths(run: Path, settings: EvaluateSettings) -> None:
    for path in (settings.dataset, settings.tool_docs, *settings.plugins):
        if path and not path.exists():
            fix = "Run this in the folder that it was played in, or give --dataset and --plugins."
            raise InputError(f"{run}: needs {path}, which does not exist. {fix}")


def flags_of(settings: EvaluateSettings, model: str) -> str:
    """For `evaluate`, less the data and the prompt. `model` is its name as recorded, with no key in it."""
    words = []
    for name, declared in EvaluateSettings.declared().items():
        value = getattr(settings, name)
        if declared.help is None or name in _NOT_REPEATED or (value == declared.default and name != "model"):
            continue
        if name == "header":
            value = [f"{header}: VALUE" for header, _ in value]
        elif name == "extra_body":
            value = recorded_fields(value)
        elif name.endswith("base_url"):
            value = recorded_url(value)
        for item in value if declared.repeated else [model if name == "model" else value]:
            shown = str(item) if isinstance(item, Path) else text.value(item)
            words += [f"--{declared.flag}", *([] if item is True else [shown])]
    return shlex.join(words)
