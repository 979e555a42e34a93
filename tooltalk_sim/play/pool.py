"""A bounded pool that draws its work lazily, so memory does not grow with the size of a run."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from tooltalk_sim.agents.protocol import BudgetSpentError

T = TypeVar("T")


async def run_pool(items: Iterable[T], work: Callable[[T], Awaitable[object]], lanes: int) -> None:
    """Work through `items` in order, `lanes` at a time. The first error cancels the rest and is raised."""
    queue = iter(items)
    spent: list[BudgetSpentError] = []

    async def lane() -> None:
        try:
            for item in queue:
                await work(item)
                await asyncio.sleep(0)  # An agent that never waits must not keep Ctrl-C out.
        except BudgetSpentError as error:
            spent.append(error)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(lanes):
                group.create_task(lane())
                await asyncio.sleep(0)  # The first items are the longest: let them leave before the rest are built.
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__
    if spent:
        raise spent[0]
