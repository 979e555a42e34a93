"""Runs `generate`, and prints what became of each draft."""

from collections import Counter

from tooltalk_sim.authoring.generate import DraftResult, generate
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.errors import counted, printable, shorten
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runner.running import INTERRUPTED
from tooltalk_sim.settings.commands import GenerateSettings

_VERDICTS = {"kept": "Kept", "rejected": "Rejected:", "duplicate": "Dropped as too like", "unanswered": "Unanswered:"}


def run(settings: GenerateSettings) -> Exit:
    generated = generate(settings, say, _print_result)
    verdicts = Counter(result.verdict for result in generated.results)
    spent = _spent(generated.spending.traffic.summary() | generated.spending.summary())
    print(f"\nKept {verdicts['kept']:,} of {counted(settings.count, 'draft')}, for {spent}.")
    if verdicts["kept"]:
        print(printable(f"Read each new file in {generated.folder}, mend it, and delete `unreviewed: true`."))
    if generated.stopped or verdicts["unanswered"]:
        reason = generated.stopped or f"{counted(verdicts['unanswered'], 'draft')} got no answer."
        say(f"Stopped short: {reason}\nWhat was kept stays, and the same command adds to it.")
        return Exit.INTERRUPTED if generated.stopped == INTERRUPTED else Exit.INCOMPLETE
    return Exit.DONE if verdicts["kept"] else Exit.NOT_MET


def _print_result(result: DraftResult) -> None:
    repaired = f", after {counted(result.repairs, 'repair')}" if result.repairs else ""
    detail = result.detail if result.verdict == "kept" else shorten(" ".join(result.detail.split()), 300)
    print(printable(f"{result.tool}{repaired}. {_VERDICTS[result.verdict]} {detail}"), flush=True)


def _spent(traffic: Json) -> str:
    parts = [counted(traffic["requests"], "request")]
    if tokens := traffic["tokens"]:
        parts.append(f"{tokens['prompt']:,} tokens in and {tokens['completion']:,} out")
    if traffic["cost"] is not None:
        parts.append(f"costing {traffic['cost']:,.4f}")
    return ", ".join(parts)
