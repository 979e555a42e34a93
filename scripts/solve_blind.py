"""Lets a reader solve conversations from the dialogue and the tools alone, to find references that are unfair.

  solve_blind.py FILE tools            the tools, as a model sees them
  solve_blind.py FILE show [NAME...]   the open turn of every conversation, or all that these have come to so far
  solve_blind.py FILE act < MOVES      {"NAME": {"calls": [{"name": ..., "arguments": {...}}], "reply": "..."}, ...}

Calls print their results and leave the turn open; a reply ends it, for good. FILE is a predictions file: score it
with `tooltalk-sim score FILE`, and mend whatever a right answer fails. Give the same flags each time.

Each turn shows the reference's look-ups in the one before, so a reader learns the expert subset's traps from one
conversation and takes them to the next. To measure it, give each conversation a fresh reader, as with `--share 7/30`.
"""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection
from tooltalk_sim.world.calls import Call

SELECTING = ("dataset", "subset", "level", "variant_seed", "limit")


class Move(BaseModel):
    model_config = ConfigDict(extra="forbid")

    calls: list[Call] = []
    reply: str | None = None


def open_turn(loaded: LoadedConversation, turns: list[Json]) -> Turn | None:
    answered = {turn["index"] for turn in turns if "reply" in turn}
    return next((turn for turn in loaded.conversation.turns if turn.index not in answered), None)


def show(loaded: LoadedConversation, turn: Turn, *, whole: bool = False, seen: Sequence[str] = ()) -> None:
    """Print what the model's context has gained since the last turn, without the results that were `seen` in it."""
    messages = Prompting().opening(loaded.conversation, turn)
    asked = [position for position, message in enumerate(messages) if message["role"] == "user"]
    if whole := whole or len(asked) == 1:
        world = loaded.starts[turn.index]
        print("  plugins:", *dict.fromkeys(loaded.toolbox.specs[name].plugin for name in world.offered))
    for message in messages if whole else messages[asked[-2] + 1 :]:
        calls = [
            f"{call['function']['name']} {call['function']['arguments']}" for call in message.get("tool_calls", ())
        ]
        text = message["content"] or calls[0]
        print(f"  {message['role']}: {'(as you saw)' if text in seen else text}")


def act(loaded: LoadedConversation, turn: Turn, turns: list[Json], move: Move) -> None:
    if not turns or turns[-1]["index"] != turn.index:
        turns.append({"index": turn.index, "calls": []})
    world, answer = loaded.starts[turn.index].fork(), turns[-1]
    seen = [world.dispatch(Call(**call)).shown() for call in answer["calls"]]
    for call in move.calls:
        seen.append(world.dispatch(call).shown())
        print(f"  {call.name} -> {seen[-1]}")
        answer["calls"].append({"name": call.name, "arguments": call.arguments})
    if move.reply is not None:
        answer["reply"] = move.reply
        if following := open_turn(loaded, turns):
            print("  -- next turn, from the reference's history --")
            show(loaded, following, seen=seen)


def read_moves() -> dict[str, Move]:
    try:
        return TypeAdapter(dict[str, Move]).validate_json(sys.stdin.read())
    except ValidationError as error:
        problem = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, problem['loc'])) or 'The moves'}: {problem['msg']}.") from None


def serve(args: argparse.Namespace) -> None:
    data = load_data(Selection(**{flag: getattr(args, flag) for flag in SELECTING}))
    part, parts = map(int, args.share.split("/"))
    # A conversation's name can give its trap away, so the reader sees a number.
    conversations = {f"c{n}": loaded for n, loaded in enumerate(data.conversations.values()) if n % parts == part - 1}
    if args.command == "tools":
        for name, spec in data.toolbox.specs.items():
            if any(name in loaded.conversation.tools for loaded in conversations.values()):
                print(f"{spec.plugin}: {dumps(Prompting().tool(spec)['function'])}")
        return
    rows = {name: {"id": name, "conversation": each.conversation.name} for name, each in conversations.items()}
    answers: dict[str, list[Json]] = {name: [] for name in conversations}
    for row in map(json.loads, args.file.read_text("utf-8").splitlines()) if args.file.exists() else ():
        answers[row["id"]] = row.pop("turns")
        if rows.get(row["id"]) != row:
            raise InputError(f"{args.file}: was begun with other flags. Give the same ones.")
    moves = read_moves() if args.command == "act" else {}
    names = list(moves if args.command == "act" else args.names or conversations)
    if unknown := [name for name in names if name not in conversations]:
        raise InputError(f"There is no conversation {unknown[0]}, only {', '.join(conversations)}.")
    for name in names:
        if turn := open_turn(loaded := conversations[name], answers[name]):
            print(name)
            act(loaded, turn, answers[name], moves[name]) if moves else show(loaded, turn, whole=bool(args.names))
    args.file.write_text("".join(dumps({**rows[name], "turns": answers[name]}) + "\n" for name in rows), "utf-8")
    print("Still open:", *(name for name, loaded in conversations.items() if open_turn(loaded, answers[name])))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("command", choices=("tools", "show", "act"))
    parser.add_argument("names", nargs="*")
    parser.add_argument("--dataset", type=Path)
    parser.add_argument("--subset", default="all")
    parser.add_argument("--level", type=int, choices=range(1, 6))
    parser.add_argument("--variant-seed", type=int, default=0)
    parser.add_argument("--limit", type=int, help="only the first N")
    parser.add_argument("--share", default="1/1", help="1/2 is every other conversation, for one of two readers")
    args = parser.parse_intermixed_args()
    try:
        # Nothing is shown until the moves are saved, or a reader could see the reference's answer and try again.
        with redirect_stdout(StringIO()) as output:
            serve(args)
    except InputError as error:
        sys.exit(f"{error} Nothing was done.")
    with suppress(BrokenPipeError):
        print(output.getvalue(), end="", flush=True)


if __name__ == "__main__":
    main()
