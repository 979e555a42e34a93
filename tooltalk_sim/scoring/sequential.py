"""Tells, from the first attempts of a run in a random order, whether the whole run would meet a gate.

A rate meets a gate when the attempts' margins, `hits - threshold * of`, add up to zero or more. The attempts played are
a sample, without replacement, of a fixed list. So the test assumes nothing of how their results hang together, and
trials and variants of one conversation may be as alike as they please. It bets against each verdict, as Waudby-Smith
and Ramdas do. A bet against a true verdict multiplies its stake by 1 / risk with a chance of at most that risk, however
often one looks (Ville's inequality).
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tooltalk_sim.scoring.rates import RATES, Gate

RISK = 0.05
_STAKES = (0.03, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
"""Large ones settle a clear gate soon, and small ones a close gate at all."""
_ROUNDING = 1e-9


def random_order(attempts: int, seed: int) -> list[int]:
    return Random(seed).sample(range(attempts), attempts)


class _Bet:
    """Against the claim that `size` values, of which none is below `least`, add up to zero or less."""

    def __init__(self, size: int, least: float, risk: float) -> None:
        self._left, self._least, self._risk = size, least, risk
        self._sum, self._wealth = 0.0, [1.0] * len(_STAKES)

    def is_won_by(self, value: float | None) -> bool:
        """A value that is not known counts as the least, which can only lose."""
        value = self._least if value is None else value
        if (claimed_mean := -self._sum / self._left - self._least) > _ROUNDING:
            gain = (value - self._least) / claimed_mean - 1
            self._wealth = [wealth * (1 + stake * gain) for wealth, stake in zip(self._wealth, _STAKES, strict=True)]
        self._sum, self._left = self._sum + value, self._left - 1
        is_certain = self._sum + self._left * self._least > _ROUNDING
        return is_certain or sum(self._wealth) * self._risk >= len(_STAKES)


class GateTest:
    """`is_met` is None until it is settled, and then does not change."""

    def __init__(self, gate: Gate, attempts: int, most_turns: int, risk: float) -> None:
        self.gate, self._ratio = gate, RATES[gate.kind][gate.metric]
        self.is_met: bool | None = None
        most = {"turn": most_turns, "": 2}.get(self._ratio.unit, 1)
        self._above = _Bet(attempts, -gate.threshold * most, risk)
        self._below = _Bet(attempts, (gate.threshold - 1) * most, risk)

    def add(self, counts: Counter[str]) -> None:
        """The counts of the next attempt in the random order."""
        if self.is_met is not None:
            return
        is_measured = counts["turns_measured"] == counts["turns"]
        margin = counts[self._ratio.hits] - self.gate.threshold * counts[self._ratio.of]
        is_above = self._above.is_won_by(margin if is_measured else None)
        if self._below.is_won_by(-margin if is_measured else None) or is_above:
            self.is_met = is_above == (self.gate.fails == "under")


def gate_tests(gates: Sequence[Gate], attempts: int, most_turns: int) -> list[GateTest]:
    """They share the risk. Only one of a gate's two bets can be won wrongly, so those need not."""
    return [GateTest(gate, attempts, most_turns, RISK / len(gates)) for gate in gates]
