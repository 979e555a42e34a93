"""Prices a request: at the rates that the user gave, or at a vendor's list prices."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol

from tooltalk_sim.jsontext import Json

_CACHE_WRITE_SURCHARGE = 0.25  # Anthropic's, for the five minutes that we ask for.
_PRICED_FIELDS = ("service_tier", "speed")


class Usage(NamedTuple):
    """The prompt's tokens include those read from a cache and those written to one."""

    prompt: float
    cached: float = 0
    written: float = 0
    completion: float = 0


class Pricing(Protocol):
    @property
    def source(self) -> str: ...

    def cost(self, usage: Usage, served: str | None = None, at: datetime | None = None) -> float | None:
        """Of one request, which the model `served` answered. None if the price is not known."""


@dataclass(frozen=True)
class GivenPrices:
    """For a million tokens, in any one currency."""

    input: float
    output: float
    cached: float | None = None
    source: str = "given"

    def cost(self, usage: Usage, served: str | None = None, at: datetime | None = None) -> float:
        fresh = usage.prompt - usage.cached + usage.written * _CACHE_WRITE_SURCHARGE
        cached_price = self.input if self.cached is None else self.cached
        return (fresh * self.input + usage.cached * cached_price + usage.completion * self.output) / 1e6


@dataclass(frozen=True)
class ListPrices:
    """US dollars, from the table that ships in `genai-prices`. It is slow to load, so only a lookup loads it."""

    model: str
    base_url: str | None
    """The address decides the vendor, so that a self-hosted model is not priced as its maker's. An agent has none."""
    extra_body: Json = field(default_factory=dict)

    @property
    def source(self) -> str:
        from genai_prices import __version__

        return f"genai-prices {__version__}"

    def cost(self, usage: Usage, served: str | None = None, at: datetime | None = None) -> float | None:
        if self.base_url and not self.base_url.startswith("https://"):
            return None
        import genai_prices

        tokens = genai_prices.Usage(
            input_tokens=usage.prompt,
            cache_read_tokens=usage.cached,
            cache_write_tokens=usage.written,
            output_tokens=usage.completion,
        )
        context = {key: value for key in _PRICED_FIELDS if isinstance(value := self.extra_body.get(key), str)}
        # The name that was asked for comes first: a reply's may drop a suffix, such as `:free`, that sets the price.
        for name in filter(None, (self.base_url and self.model, served)):
            with suppress(LookupError, ValueError):
                found = genai_prices.calc_price(
                    tokens, name, provider_api_url=self.base_url, genai_request_timestamp=at, price_context=context
                )
                # The table also lists models for which it has no rates.
                if found.model_price.input_mtok is not None or name.endswith(":free"):
                    return float(found.total_price)
        return None


def pricing_of(given: Json | None, model: str, base_url: str | None, extra_body: Json | None = None) -> Pricing:
    return GivenPrices(**given) if given else ListPrices(model, base_url, extra_body or {})
