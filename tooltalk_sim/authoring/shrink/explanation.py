"""Says in plain words what was cut, and what the failure needs."""

from collections.abc import Collection, Iterator, Sequence
from typing import get_args

from tooltalk_sim.authoring.shrink.case import Kind, Part, Parts, of_kind
from tooltalk_sim.authoring.shrink.result import Shrunk
from tooltalk_sim.authoring.shrink.search import Count, is_frequent
from tooltalk_sim.authoring.shrink.symptom import Symptom
from tooltalk_sim.errors import counted, excerpt
from tooltalk_sim.jsontext import leaves
from tooltalk_sim.report.text import label

_MOST_NAMED = 5
_QUOTED_ENDS = ('."', '!"', '?"', '。"')


def explanation(shrunk: Shrunk) -> Iterator[str]:
    """Its paragraphs."""
    target, before, after, kept = shrunk.target, shrunk.before, shrunk.after, shrunk.kept
    where = "" if shrunk.is_live else f" in turn {target.turn + 1}"
    yield f"The failure{where} ({label(target.symptom.cause)}): {excerpt(target.reason)}"
    if not before:
        return
    if not kept:
        yield (
            f"It came back in {_share(before)}, which is too seldom to tell what it needs. "
            if before.failures
            else f"It did not come back in {counted(before.trials, 'attempt')}, so nothing was cut. "
        ) + "To find a failure that comes often, run `evaluate` with --trials 10."
        return
    if after and is_frequent(after) and not shrunk.stopped:
        yield "\n".join(_what_mattered(shrunk))
        yield f"It came in {_share(before)} before the cuts, and in {_share(after, 'fresh attempt')} after them."
    elif after and not shrunk.stopped:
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


def _listed(parts: Collection[Part]) -> str:
    names = [_name(part) for kind in ("turn", "sentence") for part in of_kind(kind, parts)]
    for kind in ("tool", "record"):
        these = of_kind(kind, parts)
        names += list(map(_name, these)) if len(these) <= _MOST_NAMED else [counted(len(these), kind)]
    return _joined(names)


def _when(parts: Collection[Part], symptom: Symptom) -> str:
    conditions = ", and ".join(_conditions(parts, symptom))
    return f"when {conditions}{'' if conditions.endswith(_QUOTED_ENDS) else '.'}"


def _conditions(parts: Collection[Part], symptom: Symptom) -> Iterator[str]:
    tools, records, turns, sentences = (of_kind(kind, parts) for kind in ("tool", "record", "turn", "sentence"))
    if tools:
        how_many, names = {1: "", 2: "both "}.get(len(tools), "all of "), [tool.name for tool in tools]
        is_a_stand_in = symptom.called in names and symptom.tool and symptom.tool not in names
        beside = f" beside `{symptom.tool}`" if is_a_stand_in else ""
        yield f"{how_many}{_joined(list(map(_name, tools)))} {'are' if how_many else 'is'} offered{beside}"
    if records:
        verb = "is the record" if len(records) == 1 else "are the records"
        yield f"there {verb} {_joined(list(map(_name, records)))}"
    if turns:
        yield f"the conversation has {_joined(list(map(_name, turns)))}"
    if sentences:
        yield "the system prompt says " + _joined([f'"{excerpt(part.name, 120)}"' for part in sentences])


def _what_mattered(shrunk: Shrunk) -> Iterator[str]:
    mattered, other, symptom = shrunk.mattered, shrunk.other_cause, shrunk.target.symptom
    if mattered:
        subject = "It" if other is None else "The smaller conversation"
        way = " in this way" if shrunk.fails_otherwise else ""
        how = "far more often" if any(count.failures for count in mattered.values()) else "only"
        yield f"{subject} fails{way} {how} {_when(mattered, symptom)}"
    elif shrunk.undecided:
        yield "No cause was found in what could be tried."
    else:
        yield "No cut made the failure go away, so look for its cause in what is kept, or in the model or agent itself."
    for part, count in sorted(mattered.items()):
        about = f" ({excerpt(', '.join(leaves(shrunk.case.records[part])), 100)})" if part.kind == "record" else ""
        reason = shrunk.fails_otherwise.get(part)
        instead = f" Another failure came instead: {excerpt(reason)}" if reason else ""
        yield f"  Without {_name(part)}{about}, it came in {_share(count)}.{instead}"
    for part, error in sorted(shrunk.undecided.items()):
        yield f"  Without {_name(part)}, nothing could be measured, so it was kept. {excerpt(error)}"
    if other is not None:
        when = f", {_when(other, symptom)}" if other else "."
        yield f"That is not the only cause. Without it, the uncut conversation still fails{when}"


def _what_is_left(shrunk: Shrunk, kept: Parts) -> Iterator[str]:
    sizes = {kind: (len(of_kind(kind, kept)), len(of_kind(kind, shrunk.case.parts))) for kind in get_args(Kind)}
    shares = {kind: f"{left:,} of {counted(total, kind)}" for kind, (left, total) in sizes.items() if total}
    shares |= {"sentence": f"{shares['sentence']} of the system prompt"} if "sentence" in shares else {}
    yield f"Kept {_joined([shares[kind] for kind in ('turn', 'tool', 'record', 'sentence') if kind in shares])}."
    failed = [] if shrunk.is_live else [Part("turn", shrunk.target.turn)]
    rest = kept.difference(shrunk.mattered, shrunk.undecided, shrunk.guards, failed)
    if rest and not shrunk.stopped:
        yield f"Kept because the reference may rest on them: {_listed(rest)}."
    if shrunk.ruled_out:
        yield f"The failure also came without {_listed(shrunk.ruled_out)}. Delete what the task does not need."
    if shrunk.guards:
        yield f"Kept because cutting them all brings on the failure by itself: {_listed(shrunk.guards)}."
    if shrunk.case.has_backend:
        yield "The back end's own data was not cut: only the records of world files can be."
    if any(left < total for left, total in (sizes["turn"], sizes["sentence"])):
        yield "Which turns and sentences the reference rests on is judged from their words, so read the result."
