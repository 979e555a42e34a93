"""Takes the user's own words out of an error that quotes them, so that they cannot decide its class."""

import re
from typing import Any

from tooltalk_sim.jsontext import Json, leaves

_WORD = re.compile(r"\\[nrt]|\\u[0-9a-f]{4}|(\w+)")
_QUOTED = re.compile(r"""(?<!\w)(["'`])([^"'`]{1,200})\1""")
_CODES = ("code", "type", "status", "param")
_WORDS_IN_AN_ECHO = 3
_LONGEST_READ = 4000
_GAP = "…"


def without_echoes(error: Any, request: Json) -> Any:
    """An echo is a run of the request's words, a quotation from it, or the whole of a short message."""
    texts = [" ".join(word[1].casefold() for word in _words(leaf)) for leaf in leaves(request)]
    sent = f" {' | '.join(texts)} "
    short = {text for text in texts if text.count(" ") == _WORDS_IN_AN_ECHO - 2}

    def unquoted(quoted: re.Match[str]) -> str:
        words = " ".join(word[1].casefold() for word in _words(quoted[2]))
        return _GAP if words and words not in request and f" {words} " in sent else quoted[0]

    def strip(item: Any) -> Any:
        if isinstance(item, dict):
            return {name: inner if name in _CODES else strip(inner) for name, inner in item.items()}
        if isinstance(item, list):
            return [strip(inner) for inner in item]
        if not isinstance(item, str):
            return item
        text = _QUOTED.sub(unquoted, item[:_LONGEST_READ])
        words, kept = _words(text), list(text)
        for start in range(len(words) - 1):
            run = words[start : start + _WORDS_IN_AN_ECHO]
            folded = [word[1].casefold() for word in run]
            if len(run) < _WORDS_IN_AN_ECHO or f" {' '.join(folded)} " not in sent:
                run = run[:2] if " ".join(folded[:2]) in short else []
            for word in run:
                kept[word.start() : word.end()] = [_GAP, *[""] * (len(word[0]) - 1)]
        return "".join(kept)

    return strip(error)


def _words(text: str) -> list[re.Match[str]]:
    return [word for word in _WORD.finditer(text) if word[1]]
