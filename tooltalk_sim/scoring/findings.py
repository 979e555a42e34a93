"""Groups like findings, so that a thousand of one fault read as one line."""

import re
from collections import Counter, defaultdict

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.scoring.results import Failure, Result

_MOST_GROUPS = 100
_MOST_EXAMPLES = 3
_PARTICULAR = re.compile(r"""\{.*\}|".*"|'[^']*'(?! is a required| was unexpected)|(?<![\w'])\S*\d\S*""", re.DOTALL)

Group = tuple[str, str | None, str]


def group_of(failure: Failure) -> Group:
    """Findings are alike if they have one cause and one tool, and differ only in the values that they quote."""
    return failure.cause, failure.tool, _PARTICULAR.sub("", failure.reason[:1000])


class Findings:
    def __init__(self) -> None:
        self._counts, self._dialogues = Counter[Group](), Counter[Group]()
        self._examples = defaultdict[Group, list[Json]](list)

    def add(self, result: Result) -> None:
        seen = set[Group]()
        for turn in result.turns:
            for failure in turn.failures:
                group = group_of(failure)
                self._counts[group] += 1
                if group not in seen and len(self._examples[group]) < _MOST_EXAMPLES:
                    example = {"id": result.id, "turn": turn.index, "reason": shorten(failure.reason, 300)}
                    self._examples[group].append(example)
                seen.add(group)
        self._dialogues.update(seen)

    def summary(self) -> list[Json]:
        """The most frequent first."""
        return [
            {
                "cause": group[0],
                "tool": group[1],
                "count": count,
                "dialogues": self._dialogues[group],
                "examples": self._examples[group],
            }
            for group, count in self._counts.most_common(_MOST_GROUPS)
        ]
