"""Tells a call that was written as text, in any model's notation, from a sentence that names a tool."""

import re
from collections.abc import Sequence
from itertools import islice

_MARKUP = re.compile(
    r"<(?:\w+:|start_)?(?:tool_?(?:calls?|use|code)|function_?calls?)>\s*(?:[{\[<]|[\w:.]+\s*[<{(]|$)"
    r"|<function[= ]|<invoke name=|\[TOOL_(?:CALLS|REQUEST)\]|<\|(?:python_tag|action_start|start_action)\|>"
    r"|<[|\uff5c](?:DSML[|\uff5c])?(?:tool|function)[_\u2581]call|\bto=functions\.|```tool_(?:code|call)",
    re.IGNORECASE,
)
_ARGUMENTS = r"(?:action[ _]|tool[ _])?(?:arguments|parameters|params|args|input)"
_NAMESPACE = r"(?:\w+\.)?"

# Each pair is what comes before a tool's name, and what comes after it.
_ANYWHERE = (
    (r"", rf"\W{{1,20}}(?:with |using )?{_ARGUMENTS}\W{{0,8}}\{{"),
    (rf"""(?:name|tool|function|action)\W{{0,3}}[:=]\W{{0,4}}{_NAMESPACE}""", rf"\W{{1,12}}{_ARGUMENTS}\W{{0,3}}[:=]"),
    (rf"""{_ARGUMENTS}["']\s*:.*["'](?:\w*name|tool|function)["']\s*:\s*["']{_NAMESPACE}""", r"""["']"""),
    (rf"""\{{\s*["'](?:\w*name|tool|function|action)["']\s*:\s*["']{_NAMESPACE}""", r"""["'](?!\s*,\s*.description)"""),
    (r"""(?:<\w*name>\s*|<\w+ (?:name|tool|function)=["'])""", r"""\s*[<"']"""),
    (r"<", r"""(?:>\s*[<{]|\s*/>|\s+\w+=["'])"""),
)
_OUTSIDE_A_SENTENCE = re.compile(r"(?:^|[\n.!:>\u3002\uff1a])[ \t]*\S*\Z")
_AT_THE_START = re.compile(r"\W{0,8}(?:(?:json|python)\s+)?(?:functions\.)?")
_OPENS_ARGUMENTS = re.compile(
    r"""(?::\d+)?(?:\s?\(\s*(?:\w+\s*[=:]|[){"'])|\s?\{|(?:["']?:|<[^<>]{1,30}>)?\s*\{\s*["'}])"""
)
_CLOSES_THE_LINE = re.compile(r"[^\n]*[(){}\]>,][`; \t\r]*(?:\n|\Z)|[^\n]*\n\s*\{")
_REACH = 2000
_MOST_MENTIONS = 100


def holds_a_call(text: str, tools: Sequence[str]) -> bool:
    if _MARKUP.search(text):
        return True
    if not (named := [name for name in tools if name in text]):
        return False
    mentions = re.finditer(rf"(?<![\w-])(?:{'|'.join(map(re.escape, named))})(?![\w-])", text, re.ASCII)
    return any(
        _is_a_call(text[max(0, found.start() - _REACH) : found.start()], text[found.end() : found.end() + _REACH])
        for found in islice(mentions, _MOST_MENTIONS)
    )


def _is_a_call(before: str, after: str) -> bool:
    if _OPENS_ARGUMENTS.match(after) and (
        _AT_THE_START.fullmatch(before) or (_OUTSIDE_A_SENTENCE.search(before[-200:]) and _CLOSES_THE_LINE.match(after))
    ):
        return True
    flags = re.IGNORECASE | re.DOTALL
    return any(re.match(ends, after, flags) and re.search(rf"{begins}\Z", before, flags) for begins, ends in _ANYWHERE)
