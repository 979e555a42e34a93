"""Have a model draft conversations for the least covered tools."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from tooltalk_sim.cli import model_flags, shared_flags
from tooltalk_sim.cli.output import Exit, say
from tooltalk_sim.cli.parsing import Options, Parser, build, number, output_path, path
from tooltalk_sim.errors import counted, printable, shorten

if TYPE_CHECKING:
    from tooltalk_sim.authoring.generate import DraftResult
    from tooltalk_sim.jsontext import Json

_VERDICTS = {"kept": "Kept", "rejected": "Rejected:", "duplicate": "Dropped as too like", "unanswered": "Unanswered:"}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("names", nargs="*", default=[], metavar="PLUGIN", help="to write for (default: your --plugins, or the world's)")
    add("--count", type=number(int, 1, 10_000), metavar="N", help="drafts to try (default: 10)")
    add("--repairs", type=number(int, 0, 20), metavar="N", help="times that a draft gets its errors back (default: 2)")
    add("--out", type=output_path, metavar="DIR", help="where drafts go (default: drafts, in --dataset if it is given)")
    add("--dataset", type=path, metavar="DIR", help="your world and conversations (default: the built-in ones)")
    shared_flags.add_plugins_flag(add)
    shared_flags.add_config_flag(add)
    model_flags.add_model_flags(parser, scripted=False, tools=False)
    model_flags.add_limit_flags(parser)


def run(options: Options) -> Exit:
    from tooltalk_sim.authoring.generate import Generation, generate
    from tooltalk_sim.runner.running import INTERRUPTED

    generation = build(Generation, options, model=model_flags.model(options))
    generated = generate(generation, say, _print_result)
    verdicts = Counter(result.verdict for result in generated.results)
    spent = _spent(generated.traffic.summary(model_flags.prices_of(options)))
    print(f"\nKept {verdicts['kept']:,} of {counted(generation.count, 'draft')}, for {spent}.")
    if verdicts["kept"]:
        print(printable(f"Read each new file in {generation.folder}, mend it, and delete `unreviewed: true`."))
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
