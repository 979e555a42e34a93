"""Text in which a figure leads to the attempts behind it. Only a page shows the links."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import quote, urlencode


@dataclass(frozen=True)
class Link:
    text: str
    address: str


Phrase = str | Sequence[str | Link]


def to_attempts(text: str, **filters: object) -> Link:
    """`page/selection.js` defines the filters."""
    return Link(text, f"#/conversations?{urlencode(filters, errors='replace')}")


def to_both(conversation: str, runs: Iterable[int]) -> Link:
    """One conversation in several runs, side by side."""
    name = quote(conversation, safe="", errors="replace")
    return Link(conversation, f"#/compare/{name}?runs={','.join(map(str, runs))}")


def parts_of(phrase: Phrase) -> Sequence[str | Link]:
    return [phrase] if isinstance(phrase, str) else phrase


def unlinked(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in parts_of(phrase))


def joined(separator: str, links: Iterable[Link]) -> list[str | Link]:
    return [part for link in links for part in (separator, link)][1:]
