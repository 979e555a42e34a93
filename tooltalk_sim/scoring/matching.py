"""Pairs a turn's calls with its references, one to one."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from tooltalk_sim.datasets.model import Reference
from tooltalk_sim.scoring.arguments import Comparer, Difference, argument_differences
from tooltalk_sim.scoring.context import CheckContext
from tooltalk_sim.scoring.index import ValueIndex
from tooltalk_sim.scoring.lookups import lookup_differences
from tooltalk_sim.world.calls import Outcome


def forms(reference: Reference, tool: str) -> list[Reference]:
    """The reference and its alternatives, where they call this tool."""
    return [form for form in reference.forms if form.outcome.name == tool]


def differences(reference: Reference, call: Outcome, ctx: CheckContext) -> Iterator[Difference]:
    """Why a call to the reference's tool does not match it. None at all is a match."""
    expected, spec = reference.outcome, ctx.tools[call.name]
    if call.effect is None:
        yield Difference(f"it was refused: {call.error}")
        return
    if call.fault == "partial" != expected.fault and not spec.is_action:
        yield Difference("only part of its result arrived, and it was not retried")
        return
    if not spec.is_action and expected.ok and call.ok:
        yield from lookup_differences(reference, call, ctx)
        return
    if spec.needs_session and call.user != expected.user and call.user is not None:
        yield Difference(f"it was made as {call.user}, not as {expected.user}", identity=True)
    if spec.is_action or not (expected.ok or expected.fault):
        yield from argument_differences(reference, call, ctx)
    elif not expected.ok:  # With no result to go by, any search for the same thing will do.
        yield from (found for found in argument_differences(reference, call, ctx) if found.identity)
    if expected.ok and not expected.changes and call.changes:
        yield Difference("it took effect, where it should have changed nothing")
    if expected.ok and not call.ok:
        yield Difference(f"it failed{', and was not retried' if call.retryable else ''}: {call.error}")
    elif not expected.ok and call.failed_at != expected.failed_at:
        yield Difference(f"it should have failed with: {expected.error}")


def fits(reference: Reference, call: Outcome, ctx: CheckContext) -> bool:
    return any(next(differences(form, call, ctx), None) is None for form in forms(reference, call.name))


def match(ctx: CheckContext) -> None:
    """Fill in `ctx.pairs`. The required references come first, which gives them priority."""
    references, calls = ctx.turn.references, ctx.played.calls
    index = ValueIndex((position, call.name, call.effect or {}) for position, call in enumerate(calls))

    def candidates(reference: Reference) -> Iterator[int]:
        for form in reference.forms:
            spec, effect = ctx.tools[form.outcome.name], form.outcome.effect or {}
            exact = Comparer(spec.comparisons, form.allowances, None).exact(effect) if spec.is_action else {}
            yield from index.could_equal(spec.name, exact)

    order = sorted(range(len(references)), key=lambda position: references[position].optional)
    ctx.pairs = maximum_matching(
        {position: sorted(set(candidates(references[position]))) for position in order},
        lambda reference, call: fits(references[reference], calls[call], ctx),
    )
    ctx.exact = set(ctx.pairs.values())


def maximum_matching(candidates: Mapping[int, Sequence[int]], is_fit: Callable[[int, int], bool]) -> dict[int, int]:
    """By augmenting paths, which never unmatch what came earlier in `candidates`."""
    owners: dict[int, int] = {}
    edges: dict[tuple[int, int], bool] = {}

    def edge(item: int, candidate: int) -> bool:
        if (item, candidate) not in edges:
            edges[item, candidate] = is_fit(item, candidate)
        return edges[item, candidate]

    def augment(item: int, visited: set[int]) -> bool:
        for candidate in sorted(candidates[item], key=owners.__contains__):
            if candidate not in visited and edge(item, candidate):
                visited.add(candidate)
                if candidate not in owners or augment(owners[candidate], visited):
                    owners[candidate] = item
                    return True
        return False

    for item in candidates:
        augment(item, set())
    return {item: candidate for candidate, item in owners.items()}
