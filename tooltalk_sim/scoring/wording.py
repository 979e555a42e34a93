"""Counts the verdicts that rest on wording alone, in a run whose texts no model reads."""

from collections.abc import Sequence

from tooltalk_sim.runs.entries import Attempt, PlayedTurn
from tooltalk_sim.scoring.context import Check
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.scoring.scorer import Scorer, StrictScorer
from tooltalk_sim.scoring.task import Task
from tooltalk_sim.scoring.text.judge import is_settled, judge_by_facts
from tooltalk_sim.scoring.text.question import Objection, Question


class WordingCount:
    """A pass counts if a model would have read one of its texts, and a failure if nothing but wording failed it."""

    def __init__(self) -> None:
        self.verdicts = 0

    def scorer(self, checks: Sequence[Check]) -> Scorer:
        def score(attempt: Attempt, task: Task, played: Sequence[PlayedTurn]) -> Result:
            unsettled = []

            def judge(question: Question) -> list[Objection]:
                if not is_settled(question, found := judge_by_facts(question)):
                    unsettled.append(found)
                return found

            result = StrictScorer(checks, judge)(attempt, task, played)
            if result.success:
                self.verdicts += bool(unsettled)
            elif any(unsettled):
                self.verdicts += bool(StrictScorer(checks, _by_values)(attempt, task, played).success)
            return result

        return score


def _by_values(question: Question) -> list[Objection]:
    return [objection for objection in judge_by_facts(question) if objection.is_exact]
