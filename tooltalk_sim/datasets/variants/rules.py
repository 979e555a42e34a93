"""Reads the `vary` key of a world file or a conversation, which says what may change and to what."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tooltalk_sim.datasets.call_entry import Wordings
from tooltalk_sim.errors import shorten, suggest
from tooltalk_sim.files import Document, Place, Section
from tooltalk_sim.tree import entry, texts, without
from tooltalk_sim.world.arguments import NonBlank

DateMode = Literal["weeks", "years", "fixed"]
Group = tuple[str, ...]

_SWITCH = {"true": True, "yes": True, "false": False, "no": False}
_PLACEHOLDER = re.compile(r"\{([^{}:]+)(?::([0-9]{1,2}))?\}")


def _low_then_high(bounds: tuple[int, ...]) -> tuple[int, ...]:
    if len(bounds) != 2 or bounds[0] > bounds[1] or max(map(abs, bounds)) > 366:
        raise ValueError("must be [low, high], such as [-14, 14], with neither beyond 366")
    return bounds


def _has_digit_mark(shape: str) -> str:
    if "#" not in shape:
        raise ValueError("must have a # for each digit that varies, as in 'ev-###'")
    return shape


_Range = Annotated[tuple[int, ...], AfterValidator(_low_then_high)]
_Choices = dict[str, Annotated[Wordings, Field(min_length=1)]]


class VaryEntry(Section):
    swap: _Choices = {}
    derive: dict[str, NonBlank] = {}
    distractors: _Choices = {}
    ids: tuple[Annotated[str, AfterValidator(_has_digit_mark)], ...] = ()
    keep: Wordings = ()
    dates: DateMode | None = None
    days: _Range | None = None
    years: _Range | None = None


@dataclass(frozen=True)
class Swap:
    """Texts that change together, and the groups that may take their place."""

    originals: Group
    choices: tuple[Group, ...]


@dataclass(frozen=True)
class Vocabulary:
    swaps: tuple[Swap, ...] = ()
    derived: tuple[tuple[str, str], ...] = ()
    """Each word with its recipe."""
    distractors: tuple[Swap, ...] = ()
    ids: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()

    @property
    def words(self) -> list[str]:
        return [word for swap in self.swaps for word in swap.originals]


@dataclass(frozen=True)
class VaryRules:
    vocabulary: Vocabulary = Vocabulary()
    dates: DateMode | None = None
    """None leaves it to what the conversation says."""
    days: tuple[int, ...] = (-14, 14)
    years: tuple[int, ...] = (-12, 12)


def opts_in(worlds: Sequence[Document], conversation: Document) -> bool:
    """Its own `vary` decides. Without one it follows its dataset's world, but not a world that it only borrows."""
    if (own := _switch(conversation)) is not None:
        return own
    path = Path(conversation.origin).resolve()
    return any(_switch(world) and path.is_relative_to(_dataset_of(world)) for world in worlds)


def _switch(document: Document) -> bool | None:
    given = entry(document.data, "vary")
    if given is None or isinstance(given, dict):
        return None if given is None else True
    if str(given).casefold() not in _SWITCH:
        raise document.error(("vary",), "vary must be true, false, or keys such as `swap` and `dates`.")
    return _SWITCH[str(given).casefold()]


def _dataset_of(world: Document) -> Path:
    path = Path(world.origin).absolute()
    return next((part for part in (path, *path.parents) if part.stem.casefold() == "world"), path).parent.resolve()


def extended(rules: VaryRules, document: Document, worlds: Sequence[Document]) -> VaryRules:
    """`rules` with what the document's `vary` adds. Its choices for a word replace earlier ones."""
    given = entry(document.data, "vary")
    if not isinstance(given, dict):
        return rules
    vary, known = document.parse(VaryEntry, given, ("vary",)), rules.vocabulary
    vocabulary = Vocabulary(
        swaps=_merged(known.swaps, vary.swap, document, "swap"),
        derived=tuple((dict(known.derived) | vary.derive).items()),
        distractors=_merged(known.distractors, vary.distractors, document, "distractors"),
        ids=(*known.ids, *vary.ids),
        keep=(*known.keep, *vary.keep),
    )
    for word, recipe in vary.derive.items():
        _check_recipe(word, recipe, vocabulary.words, document)
    _check_distractors(vary.distractors, document, worlds)
    return replace(
        rules, vocabulary=vocabulary, **vary.model_dump(include={"dates", "days", "years"}, exclude_none=True)
    )


def follow(recipe: str, words: Mapping[str, str]) -> str:
    """Fill in a recipe such as '{Ada:1}{Brook}' from words keyed in lower case."""
    return _PLACEHOLDER.sub(lambda found: words[found[1].lower()][: int(found[2]) if found[2] else None], recipe)


def _group(text: str) -> Group:
    return tuple(part.strip() for part in text.split("|"))


def _merged(
    earlier: Sequence[Swap], given: Mapping[str, Sequence[str]], document: Document, key: str
) -> tuple[Swap, ...]:
    swaps = {swap.originals: swap for swap in earlier}
    for written, choices in given.items():
        place: Place = ("vary", key, written)
        originals = _group(written)
        for choice in (written, *choices):
            if len(_group(choice)) != len(originals) or not all(_group(choice)):
                raise document.error(
                    place,
                    f"'{shorten(choice)}' must have one part for each part of '{shorten(written)}', and none empty. "
                    "Put | between parts, and quote a text that holds a comma.",
                )
        for word, other in _shared(originals, list(swaps)):
            raise document.error(
                place, f"'{shorten(word)}' already varies in '{shorten(' | '.join(other))}'. Give it one entry."
            )
        swaps[originals] = Swap(originals, tuple(map(_group, choices)))
    return tuple(swaps.values())


def _shared(group: Group, others: Sequence[Group]) -> Iterator[tuple[str, Group]]:
    words = {word.lower() for word in group}
    return ((word, other) for other in others if other != group for word in other if word.lower() in words)


def _check_recipe(word: str, recipe: str, swapped: Sequence[str], document: Document) -> None:
    place, originals = ("vary", "derive", word), {name.lower(): name for name in swapped}
    for name, _ in _PLACEHOLDER.findall(recipe):
        if name.lower() not in originals:
            raise document.error(place, f"'{shorten(name)}' is not under `swap`. {suggest(name, swapped)}")
    if (made := follow(recipe, originals)).lower() != word.lower():
        raise document.error(
            place,
            f"the recipe gives '{shorten(made)}', not '{shorten(word)}'. "
            "Write {Name} for a swapped word, and {Name:1} for its first letter.",
        )


def _check_distractors(given: Mapping[str, object], document: Document, worlds: Sequence[Document]) -> None:
    if not given:
        return
    values = set(texts([without(source.data, "vary") for source in (*worlds, document)]))
    for written in given:
        for text in (text for text in _group(written) if text not in values):
            raise document.error(
                ("vary", "distractors", written), f"no record has the value '{shorten(text)}'. Copy the whole of it."
            )
