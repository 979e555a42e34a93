"""Compiles a JSON Schema's pattern, which is in ECMA-262's dialect.

It is respelt for the `regex` package because no engine for that dialect can be given a time limit.
"""

from functools import lru_cache

import regex

_SETS = {"d": "0-9", "w": "0-9A-Z_a-z", "s": r"\t-\r\p{Zs}\u2028\u2029\ufeff"}
_WORD = f"[{_SETS['w']}]"
_BOUNDARY = f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))"
_OUTSIDE_A_SET = {
    "$": r"\Z",
    ".": r"[^\n\r\u2028\u2029]",
    "[]": "(?!)",
    "[^]": r"[\s\S]",
    r"\b": _BOUNDARY,
    r"\B": f"(?!{_BOUNDARY})",
}
_ESCAPE = r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\[upP]\{[^}]*\}|\\c[A-Za-z]|\\."
_PART = regex.compile(rf"(?s)\[\^?(?:\\.|[^\]\\])*\]|\\k<\w+>|\\[1-9][0-9]?|{_ESCAPE}|[$.]")
# `regex` takes [, &&, ||, ~~ and -- for operators on sets, so those are escaped.
_PART_OF_A_SET = regex.compile(rf"(?s)-?\\[dDwWsS]-?|{_ESCAPE}|[\[&|~]|(?<=^\^?)-|(?<=(?<!\\|^\^?)-)-")


@lru_cache(maxsize=1024)
def compiled(pattern: str) -> regex.Pattern[str]:
    """Raises `regex.error`."""
    flags = "".join(regex.findall(r"\(\?([a-z]+)[:)]", pattern))
    kept = {part for part, flag in (("$", "m"), (".", "s")) if flag in flags}
    return regex.compile(_PART.sub(lambda part: part[0] if part[0] in kept else _respelt(part[0]), pattern), regex.V1)


def _respelt(part: str) -> str:
    if part in _OUTSIDE_A_SET:
        return _OUTSIDE_A_SET[part]
    if part.startswith("["):
        return f"[{_PART_OF_A_SET.sub(lambda inner: _characters(inner[0]), part[1:-1])}]"
    if group := regex.fullmatch(r"\\k<(\w+)>|\\([1-9][0-9]?)", part):
        return r"(?:(?({0})\g<{0}>))".format(group[1] or group[2])  # A group that took no part matches nothing.
    return _characters(part)


def _characters(part: str) -> str:
    if named := regex.fullmatch(r"(-?)\\([dDwWsS])(-?)", part):
        before, after = (r"\-" * len(dash) for dash in (named[1], named[3]))
        return f"{before}[{'^' * named[2].isupper()}{_SETS[named[2].lower()]}]{after}"
    if code := regex.fullmatch(r"\\u\{([0-9a-fA-F]+)\}", part):
        return rf"\U{int(code[1], 16):08x}"
    if regex.fullmatch(r"(\\u[0-9a-fA-F]{4}){2}", part):
        return bytes.fromhex(part.replace(r"\u", "")).decode("utf-16-be")
    if regex.fullmatch(r"\\c[A-Za-z]", part):
        return rf"\x{ord(part[2]) % 32:02x}"
    return part if part.startswith("\\") else f"\\{part}"
