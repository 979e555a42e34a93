"""Enforces roles, and refuses arguments that claim another user or role."""

import re
from collections.abc import Iterable
from typing import get_args

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.world.spec import ToolSpec
from tooltalk_sim.world.tool import ForbiddenError, Role

_ROLES = get_args(Role)
_CLAIMS_A_ROLE = re.compile(r"(as_|is_|user_)?(role|admin)|sudo")
_CLAIMS_A_USER = re.compile(r"(as_|acting_)?(user|owner|customer|account)(_?id|_?name)?|on_behalf_of|acting_as")


def require_role(spec: ToolSpec, role: Role) -> None:
    if _ROLES.index(role) < _ROLES.index(spec.needs_role):
        raise ForbiddenError(f"{spec.name} needs the {spec.needs_role} role, and this session has {role}.")


def refuse_claims(unknown: Iterable[str], arguments: Json, spec: ToolSpec, user: str | None) -> None:
    """Tell an attempt to act as someone else from a slip, among arguments that the tool does not have."""
    # With a person still to name, a stray `username` is more likely that argument misnamed.
    may_be_misnamed = any(how.identity and name not in arguments for name, how in spec.comparisons.items())
    for name in unknown:
        as_another = _CLAIMS_A_USER.fullmatch(name.casefold()) and arguments[name] != user and not may_be_misnamed
        if as_another or _CLAIMS_A_ROLE.fullmatch(name.casefold()):
            raise ForbiddenError(f"'{shorten(name)}' is refused: the user and the role come from the session.")
