"""Reads the settings of an agent behind a URL, without importing what serves its tools."""

import os
import re
from importlib.util import find_spec

from tooltalk_sim.errors import InputError
from tooltalk_sim.settings.groups import ModelSettings, RequestSettings

PREFIX = "agent:"
TOKEN_VARIABLE = "TOOLTALK_TOOLS_TOKEN"

_SHORTEST_TOKEN = 16


def is_named(model: str) -> bool:
    """An endpoint's model may be called `agent:latest`."""
    return model.startswith(PREFIX) and "/" in model


def require_usable(settings: ModelSettings) -> None:
    if not find_spec("mcp"):
        raise InputError("A deployed agent needs the extra 'mcp'. Run, in the project's folder: pip install '.[mcp]'")
    for name in sorted(settings.given(RequestSettings).keys() - {"model"}):
        flag = RequestSettings.declared()[name].flag
        raise InputError(f"--{flag} cannot apply, since a deployed agent makes its own requests. Drop it.")
    standing_token(settings)


def standing_token(settings: ModelSettings) -> str | None:
    """An agent whose tool address is fixed has its token fixed too."""
    if not settings.tools_port:
        return None
    if not re.fullmatch(f"[!-~]{{{_SHORTEST_TOKEN},}}", token := os.getenv(TOKEN_VARIABLE, "").strip()):
        raise InputError(
            f"--tools-port needs {TOKEN_VARIABLE}. Set it to a secret of at least {_SHORTEST_TOKEN} ASCII characters, "
            "which the agent sends to the tools as its bearer token."
        )
    return token
