"""Runs the embedded model, and imports its heavy dependencies only when `serve` is called."""

from tooltalk_sim.agents.local.server import SAMPLING, SECONDS_PER_TURN, LocalServer, missing_packages, serve
from tooltalk_sim.agents.local.weights import MODEL_ID, MODEL_REVISION

__all__ = ["MODEL_ID", "MODEL_REVISION", "SAMPLING", "SECONDS_PER_TURN", "LocalServer", "missing_packages", "serve"]
