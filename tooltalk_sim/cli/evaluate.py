"""Runs `evaluate` and prints its summary, or prints the estimate of a dry run."""

from tooltalk_sim.cli.ending import TERMINAL, conclude
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.runner.evaluate import estimate, evaluate
from tooltalk_sim.settings.commands import EvaluateSettings


def run(settings: EvaluateSettings) -> Exit:
    if not settings.dry_run:
        return conclude(lambda: evaluate(settings, TERMINAL), settings)
    figures = estimate(settings)
    for warning in figures["warnings"]:
        say(f"Warning: {warning}")
    cost = "" if figures["cost"] is None else f", costing about {figures['cost']:,.2f}"
    print(
        f"{figures['attempts']:,} attempts, {figures['turns']:,} turns: about {figures['requests']:,} requests, "
        f"{figures['prompt_tokens']:,} tokens in and {figures['completion_tokens']:,} out{cost}.\n"
        "That is for a model that makes the reference calls one at a time, at 4 bytes a token.\n"
        "Reasoning is extra, and a cache makes it cheaper."
    )
    return Exit.DONE
