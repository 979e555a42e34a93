"""The families of expert tasks, each of which needs its own kind of reasoning."""

from ..family import FIRST_PUZZLE_LEVEL, Family
from .budget import Budget
from .clearance import Clearance
from .commissions import Commissions
from .expenses import Expenses
from .meetings import Meetings
from .payout import Payout
from .project import Project
from .refunds import Refunds
from .reschedule import Reschedule
from .rota import Rota
from .route import Route
from .rush import Rush
from .stock import Stock
from .swaps import Swaps

FAMILIES: dict[str, type[Family]] = {
    family.__name__.lower(): family
    for family in (Meetings, Expenses, Refunds, Reschedule, Rota, Route, Budget, Project, Stock, Swaps)
}
_PUZZLES: dict[str, type[Family]] = {"expenses": Payout, "refunds": Clearance, "project": Rush, "stock": Commissions}
"""These take over from families whose own task needs no search."""


def family_at(name: str, level: int) -> type[Family]:
    return _PUZZLES[name] if name in _PUZZLES and level >= FIRST_PUZZLE_LEVEL else FAMILIES[name]
