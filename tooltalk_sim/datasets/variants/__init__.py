"""Makes variants of conversations: the same task with other people, ids, places, dates and wordings."""

from tooltalk_sim.datasets.variants.making import Variant, variants
from tooltalk_sim.datasets.variants.rules import opts_in

__all__ = ["Variant", "opts_in", "variants"]
