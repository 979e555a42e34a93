"""Adds up a run's requests, tokens, latency and faults."""

from array import array
from collections import Counter
from math import ceil

from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.bill import Bill
from tooltalk_sim.runs.entries import USER_FAULT, Entry, Exchange

_NEAR_THE_CEILING = 0.99
_STALLED_GROWTH = 1.2
_SIZES_AT_ONE_COUNT = 5
_BYTES_AT_ONE_COUNT = 80
_MODEL_FAULTS = {"parse": "malformed_call", "tool": "unknown_tool", "schema": "invalid_arguments"}


class Traffic:
    """Counts every entry ever written, replaced ones too, since they were paid for."""

    def __init__(self) -> None:
        self.budget_spent = 0
        self.bill, self.user_bill = Bill(), Bill()
        self._totals: Counter[str] = Counter()
        self._faults: dict[str, Counter[str]] = {who: Counter() for who in ("model", "protocol", "endpoint")}
        self._served_by: Counter[tuple[str | None, str | None]] = Counter()
        self._latencies = array("f")
        self._sizes_by_tokens: dict[int, tuple[int, int]] = {}
        self._ceiling = 0
        self._sizes_at_ceiling: set[int] = set()

    def add(self, entry: Entry) -> None:
        if entry.call and entry.call.failed_at in _MODEL_FAULTS:
            self._faults["model"][_MODEL_FAULTS[entry.call.failed_at]] += 1
        if entry.reply and entry.reply.exchange:
            if entry.reply.finish_reason == "length":
                self._faults["model"]["truncated"] += 1
            elif not entry.reply.calls and not entry.reply.text.strip():
                self._faults["model"]["empty_reply"] += 1
            self._add_exchange(entry.reply.exchange)
        elif entry.reply and not entry.reply.calls:  # Such as an agent's, in a run from an earlier release.
            self.bill.uncounted += 1
        if entry.user and entry.user.exchange:
            self._add_users(entry.user.exchange)
        elif entry.user and entry.user.text and entry.position:
            self.user_bill.uncounted += 1
        if entry.end and entry.end.exchange and entry.end.fault == USER_FAULT:
            self._add_users(entry.end.exchange)
        elif entry.end and entry.end.exchange:
            if entry.end.how == "unmeasured" and entry.end.fault != "agent":
                self._faults["endpoint"][entry.end.fault or "unknown"] += 1
            self._add_exchange(entry.end.exchange, entry.end.fault)

    def _add_users(self, exchange: Exchange) -> None:
        self._totals["user"] += exchange.tokens
        self.user_bill.add(exchange)

    def _add_exchange(self, exchange: Exchange, fault: str | None = None) -> None:
        self.bill.add(exchange, fault)
        self.budget_spent += exchange.tokens
        totals = self._totals
        totals["requests"] += exchange.requests + len(exchange.retries)
        totals["retries"] += len(exchange.retries)
        for billed in (*exchange.discarded, exchange):
            totals["prompt"] += billed.prompt_tokens or 0
            totals["cached"] += billed.cached_tokens
            totals["completion"] += billed.completion_tokens or 0
            totals["counted"] += billed.prompt_tokens is not None
        self._faults["endpoint"].update(exchange.retries)
        self._faults["protocol"].update(exchange.dialects)
        totals["uncounted"] += exchange.lacks_usage
        if exchange.latency_s is not None:
            self._latencies.append(exchange.latency_s)
            self._served_by[exchange.model, exchange.provider] += 1
        if (tokens := exchange.prompt_tokens) and exchange.request_bytes:
            if tokens > self._ceiling:
                self._ceiling, self._sizes_at_ceiling = tokens, set()
            if tokens == self._ceiling and len(self._sizes_at_ceiling) < _SIZES_AT_ONE_COUNT:
                self._sizes_at_ceiling.add(exchange.request_bytes)
            least, most = self._sizes_by_tokens.get(tokens, (exchange.request_bytes, 0))
            self._sizes_by_tokens[tokens] = (min(least, exchange.request_bytes), max(most, exchange.request_bytes))

    def _counts_have_stalled(self) -> bool:
        """Requests of very different sizes were counted nearly alike, or many that differ were counted exactly so."""
        if not self._ceiling:
            return False
        least, most = self._sizes_by_tokens[self._ceiling]
        if len(self._sizes_at_ceiling) == _SIZES_AT_ONE_COUNT and most - least > _BYTES_AT_ONE_COUNT:
            return True
        near = [sizes for tokens, sizes in self._sizes_by_tokens.items() if tokens >= self._ceiling * _NEAR_THE_CEILING]
        return max(most for _, most in near) > _STALLED_GROWTH * min(least for least, _ in near)

    def warnings(self) -> list[str]:
        warnings = []
        if self._counts_have_stalled():
            warnings.append(
                f"The endpoint counted about {self._ceiling:,} prompt tokens while the requests kept growing, so it "
                "may be cutting them short. Raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH)."
            )
        if self._faults["protocol"]["call_left_in_text"]:
            warnings.append("Calls were left in the text of replies. The server's tool parser may not suit the model.")
        if self._faults["model"]["truncated"]:
            warnings.append("Some replies were cut off at the token limit. A higher --max-tokens may score better.")
        return warnings

    def summary(self) -> Json:
        totals, latencies = self._totals, sorted(self._latencies)
        tokens = {kind: totals[kind] for kind in ("prompt", "cached", "completion")}
        counted = totals["counted"] > 0
        percentiles = {f"p{p}": ceil(p * len(latencies) / 100) - 1 for p in (50, 90, 99) if latencies}
        return {
            "requests": totals["requests"],
            "retries": totals["retries"],
            "tokens": tokens if counted else None,
            "cached_share": min(1, totals["cached"] / totals["prompt"]) if totals["prompt"] else None,
            "user_model_tokens": totals["user"],
            "replies_without_usage": totals["uncounted"],
            "latency_s": {name: round(latencies[rank], 3) for name, rank in percentiles.items()} or None,
            "faults": {who: dict(kinds.most_common()) for who, kinds in self._faults.items()},
            "served_by": [
                {"model": model, "provider": provider, "replies": replies}
                for (model, provider), replies in self._served_by.most_common()
            ],
        }
