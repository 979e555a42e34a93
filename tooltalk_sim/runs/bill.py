"""Keeps what is needed to price one model's requests, in memory that does not grow with their number."""

from datetime import UTC, datetime
from math import ceil

from tooltalk_sim.runs.entries import Exchange
from tooltalk_sim.runs.prices import Pricing, Usage

# Rates change with the size of a prompt and with the time of day, and vendors put those changes at round numbers.
_TOKENS_A_GROUP = 1000
_SECONDS_A_GROUP = 1800
_CUT_OFF = ("timeout", "dropped", "turn_timeout")

_Group = tuple[str | None, int, int]


class Bill:
    def __init__(self) -> None:
        self.replies = self.uncounted = self.cut_off = 0
        self._groups: dict[_Group, tuple[int, Usage]] = {}
        self._priced: dict[_Group, tuple[int, Pricing, float | None]] = {}

    def add(self, exchange: Exchange, fault: str | None = None) -> None:
        self.cut_off += sum(kind in _CUT_OFF for kind in (*exchange.retries, fault))
        for each in (*exchange.discarded, exchange):
            self.uncounted += each.lacks_usage
            if (prompt := each.prompt_tokens) is None or not (each.requests or each.tokens):
                continue
            requests = max(each.requests, 1)
            cached = min(each.cached_tokens, prompt)
            usage = Usage(prompt, cached, min(each.cache_write_tokens, prompt - cached), each.completion_tokens or 0)
            group = each.model, ceil(prompt / requests / _TOKENS_A_GROUP), (each.at or 0) // _SECONDS_A_GROUP
            count, total = self._groups.get(group, (0, Usage(0)))
            self._groups[group] = count + requests, Usage(*map(sum, zip(total, usage, strict=True)))
            self.replies += 1

    def priced(self, pricing: Pricing) -> tuple[float, list[str | None]]:
        """The cost of the replies whose price is known, and the models that gave the others."""
        known, unknown = 0.0, []
        for group, (count, total) in list(self._groups.items()):
            served, _, period = group
            if self._priced.get(group, ())[:2] != (count, pricing):
                at = datetime.fromtimestamp(period * _SECONDS_A_GROUP + 1, UTC) if period else None
                self._priced[group] = count, pricing, pricing.cost(Usage(*(part / count for part in total)), served, at)
            if (mean := self._priced[group][2]) is None:
                unknown.append(served)
            else:
                known += mean * count
        return known, unknown
