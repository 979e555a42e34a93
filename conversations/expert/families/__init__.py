"""The families of expert tasks, each of which needs its own kind of reasoning."""

from ..family import Family
from .budget import Budget
from .expenses import Expenses
from .meetings import Meetings
from .project import Project
from .refunds import Refunds
from .reschedule import Reschedule
from .rota import Rota
from .route import Route
from .stock import Stock
from .swaps import Swaps

FAMILIES: dict[str, type[Family]] = {
    family.__name__.lower(): family
    for family in (Meetings, Expenses, Refunds, Reschedule, Rota, Route, Budget, Project, Stock, Swaps)
}
