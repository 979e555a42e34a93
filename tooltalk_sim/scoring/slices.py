"""Adds up results by tool, by plugin and by kind of tool."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from tooltalk_sim.jsontext import Json
from tooltalk_sim.scoring.results import TurnResult
from tooltalk_sim.world.spec import ToolSpec

_COUNTS = ("references", "matches", "predictions", "incorrect_actions", "measured", "passed")
_GROUPINGS = ("kind", "plugin", "tool")

Slice = tuple[str, str]
"""A way of grouping tools, and one of its groups."""


class ToolSlices:
    def __init__(self, tools: Mapping[str, ToolSpec]) -> None:
        self._slices = {
            name: tuple(zip(_GROUPINGS, ("actions" if spec.is_action else "lookups", spec.plugin, name), strict=True))
            for name, spec in tools.items()
        }
        self._counts: dict[Slice, Counter[str]] = defaultdict(Counter)
        self._causes: dict[Slice, Counter[str]] = defaultdict(Counter)

    def _of(self, tool: str | None) -> tuple[Slice, ...]:
        return self._slices.get(tool or "", ())

    def add(self, turn: TurnResult) -> None:
        for part, name in self.counted_in(turn):
            self._counts[part][name] += 1
        for failure in turn.failures:
            for part in self._of(failure.tool):
                self._causes[part][failure.cause] += 1

    def counted_in(self, turn: TurnResult) -> Iterator[tuple[Slice, str]]:
        """A slice passes a turn that needs it, unless a failure is about one of its tools."""
        needed, failed = set(), {part for failure in turn.failures for part in self._of(failure.tool)}
        for reference in turn.references:
            for part in self._of(reference.name) if reference.counts else ():
                needed.add(part)
                yield part, "references"
                if reference.matched:
                    yield part, "matches"
        for call in turn.calls:
            for part in () if call.excused else self._of(call.name):
                yield part, "predictions"
                if call.is_incorrect_action:
                    yield part, "incorrect_actions"
        yield from ((part, "measured") for part in sorted(needed | failed))
        yield from ((part, "passed") for part in sorted(needed - failed))

    def summary(self) -> Json:
        return {f"by_{grouping}": dict(self._groups(grouping)) for grouping in _GROUPINGS}

    def _groups(self, grouping: str) -> Iterator[tuple[str, Json]]:
        for part in sorted(part for part in self._counts if part[0] == grouping):
            counts = self._counts[part]
            rates = {
                "recall": counts["matches"] / counts["references"] if counts["references"] else None,
                "success_rate": counts["passed"] / counts["measured"] if counts["measured"] else None,
            }
            causes = dict(self._causes[part].most_common())
            yield part[1], {**{name: counts[name] for name in _COUNTS}, **rates, "causes": causes}


def worst_of(slices: Mapping[str, Json]) -> Json | None:
    """The lowest success rate and, among equals, the most harm. None if nothing failed."""

    def badness(name: str) -> tuple[float, int, int]:
        figures = slices[name]
        return -figures["success_rate"], figures.get("incorrect_actions", 0), figures["measured"]

    name = max((name for name, part in slices.items() if part["passed"] < part["measured"]), key=badness, default=None)
    if name is None:
        return None
    return {"name": name, **{key: slices[name][key] for key in ("passed", "measured", "success_rate")}}
