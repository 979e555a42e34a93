"""Defines what came of shrinking a failure."""

from dataclasses import dataclass, field

from tooltalk_sim.authoring.shrink.case import Case, Part, Parts
from tooltalk_sim.authoring.shrink.search import Count
from tooltalk_sim.authoring.shrink.symptom import Target


@dataclass
class Shrunk:
    case: Case
    target: Target
    is_live: bool
    flags: str
    """What `evaluate` needs beside the dataset and the prompt."""
    before: Count | None = None
    after: Count | None = None
    """None unless the search came to its end."""
    kept: Parts | None = None
    """None if no dataset was written."""
    has_prompt: bool = False
    mattered: dict[Part, Count] = field(default_factory=dict)
    """Each part that the failure needs, with how often it came without that part."""
    fails_otherwise: dict[Part, str] = field(default_factory=dict)
    """Of those, each without which another failure came, with its reason."""
    ruled_out: Parts = frozenset()
    """Turns and sentences that stay for the reference's sake, although the failure came without them."""
    guards: Parts = frozenset()
    """What stays because without it the failure comes whether or not its cause is there."""
    other_cause: Parts | None = None
    """What the uncut conversation fails on without what mattered: None if it does not, and empty if that is unknown."""
    undecided: dict[Part, str] = field(default_factory=dict)
    """Each part without which nothing could be measured, with the reason."""
    stopped: str | None = None
    attempts: int = 0
    requests: int = 0
    cost: float | None = None
