"""Thresholds that a run must meet."""

from dataclasses import dataclass
from typing import Literal

from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.jsontext import Json
from tooltalk_sim.scoring.rates import RATES

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Gate:
    kind: str
    fails: Literal["under", "over"]
    metric: str
    threshold: float

    def __post_init__(self) -> None:
        if self.metric not in (rates := RATES[self.kind]):
            raise InputError(f"--fail-{self.fails}: there is no metric '{self.metric}'. {suggest(self.metric, rates)}")

    def is_met(self, summary: Json) -> bool:
        """An incomplete run meets no gate, and nor does a metric that is n/a."""
        if not summary["complete"] or (value := summary[self.metric]) is None:
            return False
        excess = value - self.threshold if self.fails == "over" else self.threshold - value
        return bool(excess <= _ROUNDING)
