"""Says in plain words what was cut, and what the failure needs."""

from collections.abc import Collection, Iterator, Sequence
from typing import get_args

from tooltalk_sim.authoring.shrink.case import Kind, Part, Parts, of_kind
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.search import Count, is_frequent
from tooltalk_sim.errors import counted, excerpt
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.report.text import label

_MOST_RECORDS_NAMED = 3


def explanation(shrunk: Shrunk) -> Iterator[str]:
    """Its paragraphs."""
    target, before, after, kept = shrunk.target, shrunk.before, shrunk.after, shrunk.kept
    where = "" if shrunk.is_live else f" in turn {target.turn + 1}"
    yield f"The failure{where} is {label(target.symptom.cause)}: {excerpt(target.reason)}"
    if not before:
        return
    if not kept:
        yield (
            f"It came back in {_share(before)}, which is too seldom to tell what it needs. "
            if before.failures
            else f"It did not come back in {counted(before.trials, 'attempt')}, so nothing was cut. "
        ) + "To find a failure that comes often, run `evaluate` with --trials 10."
        return
    if after and is_frequent(after):
        yield "\n".join(_what_mattered(shrunk))
        yield f"It came in {_share(before)} before the cuts, and in {_share(after, 'fresh attempt')} after them."
    elif after:
        yield f"It came in {_share(before)} before the cuts, but in only {_share(after)} after them. Try --reset."
    else:
        yield f"It came in {_share(before)} before the cuts. What is written still showed it, and may not be the least."
    yield "\n".join(_what_is_left(shrunk, kept))


def _share(count: Count, noun: str = "attempt") -> str:
    return f"{count.failures} of {counted(count.trials, noun)}"


def _joined(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _name(part: Part) -> str:
    if part.kind == "record":
        return f"`{excerpt(part.name, 60)}` in {f'the {part.table} of {part.owner}' if part.owner else part.table}"
    return f"`{part.name}`" if part.kind == "tool" else f"{part.kind} {part.number + 1}"


def _conditions(parts: Collection[Part]) -> Iterator[str]:
    tools, records, turns, sentences = (of_kind(kind, parts) for kind in ("tool", "record", "turn", "sentence"))
    if tools:
        how_many = {1: "", 2: "both "}.get(len(tools), "all of ")
        yield f"{how_many}{_joined(list(map(_name, tools)))} {'are' if how_many else 'is'} offered"
    if records:
        verb = "is the record" if len(records) == 1 else "are the records"
        yield f"there {verb} {_joined(list(map(_name, records)))}"
    if turns:
        yield f"the conversation has {_joined(list(map(_name, turns)))}"
    if sentences:
        yield "the system prompt says " + _joined([f'"{excerpt(part.name, 120)}"' for part in sentences])


def _what_mattered(shrunk: Shrunk) -> Iterator[str]:
    if not (mattered := shrunk.mattered):
        yield "It needs nothing that could be cut: it fails on the task alone."
    else:
        how = "far more often" if any(count.failures for count in mattered.values()) else "only"
        yield f"It fails {how} when {', and '.join(_conditions(mattered))}."
    for part, count in sorted(mattered.items()):
        about = f" ({excerpt(', '.join(leaves(shrunk.case.records[part])), 100)})" if part.kind == "record" else ""
        yield f"  Without {_name(part)}{about}, it came in {_share(count)}."
    for part, error in sorted(shrunk.undecided.items()):
        yield f"  Without {_name(part)}, nothing could be measured, so it was kept. {excerpt(error)}"


def _what_is_left(shrunk: Shrunk, kept: Parts) -> Iterator[str]:
    sizes = {kind: (len(of_kind(kind, kept)), len(of_kind(kind, shrunk.case.parts))) for kind in get_args(Kind)}
    shares = {kind: f"{left:,} of {counted(total, kind)}" for kind, (left, total) in sizes.items() if total}
    shares |= {"sentence": f"{shares['sentence']} of the system prompt"} if "sentence" in shares else {}
    yield f"Kept {_joined([shares[kind] for kind in ('turn', 'tool', 'record', 'sentence') if kind in shares])}."
    failed = [] if shrunk.is_live else [Part("turn", shrunk.target.turn)]
    rest = kept.difference(shrunk.mattered, shrunk.undecided, failed)
    if rest and shrunk.after:
        names = [_name(part) for kind in ("turn", "sentence", "tool") for part in of_kind(kind, rest)]
        records = of_kind("record", rest)
        names += list(map(_name, records)) if len(records) <= _MOST_RECORDS_NAMED else [counted(len(records), "record")]
        yield f"Kept because the reference may rest on them: {_joined(names)}."
    if shrunk.case.has_backend:
        yield "The back end's own data was not cut: only the records of world files can be."
    if any(left < total for left, total in (sizes["turn"], sizes["sentence"])):
        yield "Which turns and sentences the reference rests on is judged from their words, so read the result."
