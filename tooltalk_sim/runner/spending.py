"""Adds up what a run's model, judge and simulated user cost, and stops the run at its limits."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field

from tooltalk_sim.agents.protocol import BudgetSpentError
from tooltalk_sim.errors import InputError, counted, shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runs.bill import Bill
from tooltalk_sim.runs.folder import JUDGEMENTS, RunFolder
from tooltalk_sim.runs.journal import Journal
from tooltalk_sim.runs.prices import ListPrices, Pricing, Usage, pricing_of
from tooltalk_sim.runs.traffic import Traffic
from tooltalk_sim.scoring.rates import COSTS
from tooltalk_sim.scoring.text.entailment import entailment_model
from tooltalk_sim.settings.base import Settings
from tooltalk_sim.settings.groups import LOCAL, REFERENCE, SILENT

_PREFIXES = {"model": "", "judge": "judge_", "user": "user_"}
"""Of each role's settings."""


def pricings(recorded: Json, conditions: Json) -> dict[str, Pricing]:
    """By role. What runs on this machine has no bill, unless it is given a price."""
    found = {}
    for role, prefix in _PREFIXES.items():
        name, url = recorded.get(f"{prefix}model"), recorded.get(f"{prefix}base_url")
        given = conditions.get(f"{prefix}prices")
        if (name, url) == (recorded["model"], recorded.get("base_url")):
            given = given or conditions.get("prices")
        is_free = name in (REFERENCE, SILENT) or (role == "judge" and entailment_model(name))
        if name and not is_free and (given or name != LOCAL):
            found[role] = pricing_of(given, name, url, recorded.get(f"{prefix}extra_body"))
    return found


def _price_flag(role: str) -> str:
    return f"--{_PREFIXES[role]}price".replace("_", "-")


def given_prices(settings: Settings) -> Json:
    """Those of a judge and a simulated user, for a manifest's conditions."""
    given = {role: price for role in ("judge", "user") if (price := getattr(settings, f"{role}_price", None))}
    for role in (role for role in given if not getattr(settings, f"{role}_model")):
        raise InputError(f"{_price_flag(role)} is the price of a --{role}-model. Give one, or drop it.")
    return {f"{role}_prices": price for role, price in given.items()}


def require_prices(settings: Settings, known: dict[str, Pricing]) -> None:
    """Refuse a limit or a gate on a cost that will not be known, before anything is paid for."""
    gates = [metric for metric, _ in getattr(settings, "fail_over", ()) if metric in COSTS]
    flags = {f"--fail-over {metric}": metric for metric in gates}
    flags |= {"--max-cost": "total_cost"} if getattr(settings, "max_cost", None) is not None else {}
    for flag, metric in flags.items():
        if not (roles := [role for role in known if role == "model" or metric == "total_cost"]):
            raise InputError(f"{flag} cannot apply, since no model that it covers has a bill. Drop it.")
        for role in roles:
            if isinstance(listed := known[role], ListPrices) and listed.base_url and listed.cost(Usage(1)) is None:
                raise InputError(f"{flag} needs a price. {_no_price(role, listed, None)}")


def _no_price(role: str, pricing: Pricing, served: str | None) -> str:
    is_endpoint = isinstance(pricing, ListPrices) and pricing.base_url
    name = pricing.model if isinstance(pricing, ListPrices) and is_endpoint else served
    what = f"'{shorten(name)}'{' at that endpoint' * bool(is_endpoint)}" if name else "a model that is not named"
    return f"No list price is known for {what}. Give {_price_flag(role)} IN,OUT."


@dataclass
class Spending:
    pricings: dict[str, Pricing]
    conditions: Json
    traffic: Traffic
    judge: Bill = field(default_factory=Bill)

    @classmethod
    def of(cls, folder: RunFolder, journal: Journal) -> "Spending":
        manifest = folder.manifest
        conditions = {} if manifest.command == "score" else manifest.conditions  # Those are of the run that it scores.
        spending = cls(pricings(manifest.settings, manifest.conditions), conditions, journal.traffic)
        if conditions.get("max_cost") is not None and (folder.path / JUDGEMENTS).exists():
            with closing(Journal(folder.path / JUDGEMENTS, writable=False)) as judgements:
                spending.judge = judgements.traffic.bill
        return spending

    def require_budget(self) -> None:
        """Before the tested model is asked."""
        if (budget := self.conditions.get("token_budget")) is not None and self.traffic.budget_spent >= budget:
            raise BudgetSpentError(f"The budget of {budget:,} tokens is spent. Raise --token-budget.")
        self.require_money()

    def require_money(self) -> None:
        """Before any model is asked."""
        if (limit := self.conditions.get("max_cost")) is None:
            return
        costs = [self._cost(role) for role in self.pricings]
        for _, unknown in (cost for cost in costs if cost[1]):
            raise BudgetSpentError(f"--max-cost cannot be kept, since the cost is unknown. {unknown} Or drop it.")
        if (spent := sum(known for known, _ in costs)) >= limit:
            raise BudgetSpentError(f"The run has cost {spent:,.4f}, and its limit is {limit:g}. Raise --max-cost.")

    def _bill(self, role: str) -> Bill:
        return {"model": self.traffic.bill, "user": self.traffic.user_bill, "judge": self.judge}[role]

    def _cost(self, role: str) -> tuple[float, str | None]:
        """What is known of it, and why the rest is not."""
        bill, pricing = self._bill(role), self.pricings[role]
        known, unpriced = bill.priced(pricing)
        if unpriced:
            return known, _no_price(role, pricing, unpriced[0])
        return known, f"No usage came with {counted(bill.uncounted, 'answer')}." if bill.uncounted else None

    def _final_cost(self, role: str) -> tuple[float, str | None]:
        """A judge may have had nothing to read. A model that gave no answer may still have been billed."""
        known, unknown = self._cost(role)
        return known, unknown or (
            "No usage was reported." if role == "model" and not self._bill(role).replies else None
        )

    def cost(self, role: str) -> float | None:
        known, unknown = self._final_cost(role) if role in self.pricings else (None, None)
        return None if unknown else known

    def summary(self) -> Json:
        costs: Json = {}
        for role, pricing in self.pricings.items():
            known, unknown = self._final_cost(role)
            costs[role] = {
                "cost": None if unknown else known,
                "at_least": known,
                "unknown": unknown,
                "prices": pricing.source if known else None,
                "cut_off": self._bill(role).cut_off,
            }
        parts = [part["cost"] for part in costs.values()]
        total = sum(parts) if parts and None not in parts else None
        return {"cost": self.cost("model"), "total_cost": total, "costs": costs}

    def warnings(self) -> Iterator[str]:
        """Of flags that turned out not to apply."""
        given = {"--price": self.conditions.get("prices"), "--token-budget": self.conditions.get("token_budget")}
        idle = {"--price": not self.traffic.bill.replies, "--token-budget": not self.traffic.budget_spent}
        if self.traffic.bill.uncounted:
            yield from (
                f"{flag} did nothing, since no usage was reported." for flag in given if given[flag] and idle[flag]
            )
