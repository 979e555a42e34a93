"""Write a working plugin, with its data, a conversation and a test."""

from __future__ import annotations

import shlex

from tooltalk_sim.cli.output import Exit, program
from tooltalk_sim.cli.parsing import Options, Parser, path


def add_arguments(parser: Parser) -> None:
    parser.add_argument("name", metavar="NAME", help="such as shop")
    parser.add_argument("--out", type=path, metavar="DIR", help="default: a folder of that name")


def run(options: Options) -> Exit:
    from tooltalk_sim.authoring.scaffold import new_plugin

    folder = options.get("out") or path(options["name"])
    written, quoted = new_plugin(options["name"], folder), shlex.quote(str(folder))
    print(*(f"Wrote {file}" for file in written), sep="\n")
    print(f"\nRun it: {program()} evaluate --plugins {quoted} --dataset {quoted} --model reference")
    return Exit.DONE
