"""Makes the variants of conversations, each with the world that goes with it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial

from tooltalk_sim.datasets.variants.date_text import leading_date
from tooltalk_sim.datasets.variants.rules import VaryRules, extended, opts_in
from tooltalk_sim.datasets.variants.shift import possible_shifts
from tooltalk_sim.datasets.variants.template import Template
from tooltalk_sim.datasets.variants.wordings import WordingOrder
from tooltalk_sim.datasets.variants.world_template import WorldTemplate
from tooltalk_sim.files import Document
from tooltalk_sim.tree import entry, texts, without


@dataclass(frozen=True)
class Variant:
    number: int
    """From 1."""
    source: Document
    worlds: Sequence[Document]
    """The same object for variants that share a world, so that it need be parsed only once."""
    conversation: Document


def variants(worlds: Sequence[Document], conversations: Sequence[Document], count: int, seed: int) -> Iterator[Variant]:
    """`count` variants of each conversation that opts in. None depends on `count` or on the other conversations."""
    rules = VaryRules()
    for world in worlds:
        rules = extended(rules, world, worlds)
    template_for, middle = cache(partial(WorldTemplate, worlds)), _middle_date(worlds)
    made: dict[tuple[Hashable, timedelta], tuple[Document, ...]] = {}
    for conversation in filter(partial(opts_in, worlds), conversations):
        own_rules = extended(rules, conversation, worlds)
        now = leading_date(str(entry(conversation.data, "now")).strip())
        if now is None:
            raise conversation.error(("now",), "now must be a time such as 2026-02-24 09:00:00.")
        world_template = template_for(own_rules.vocabulary, middle or now)
        template, wordings = Template(conversation, world_template.lexicon, now), WordingOrder(conversation, seed)
        shifts = possible_shifts(own_rules, middle or now, now, template.pieces, seed)
        in_use, pinned = world_template.in_use(conversation), world_template.pinned(conversation)
        for number in range(1, count + 1):
            substitution, changes = world_template.substitution(in_use, pinned, f"{seed} {number}")
            shift = shifts[number % len(shifts)]
            if (changes, shift) not in made:
                made[changes, shift] = world_template.worlds(substitution, shift)
            filled = template.filled(partial(substitution.write, shift=shift))
            yield Variant(number, conversation, made[changes, shift], wordings.pick(filled, number))


def _middle_date(worlds: Sequence[Document]) -> date | None:
    dates = sorted(filter(None, map(leading_date, texts([without(world.data, "vary") for world in worlds]))))
    return dates[len(dates) // 2] if dates else None
