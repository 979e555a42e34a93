"""Lets a reader solve conversations from the dialogue and the tools alone, to find references that are unfair.

  solve_blind.py FILE tools            the tools, as a model sees them
  solve_blind.py FILE show             the open turn of every conversation
  solve_blind.py FILE act < MOVES      {"NAME": {"calls": [{"name": ..., "arguments": {...}}], "reply": "..."}}

Calls print their results and leave the turn open; a reply ends it. FILE is a predictions file: score it with
`tooltalk-sim score FILE`, and mend whatever a right answer fails.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.datasets.model import Turn
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection
from tooltalk_sim.world.calls import Call


def open_turn(loaded: LoadedConversation, turns: list[Json]) -> Turn | None:
    answered = {turn["index"] for turn in turns if "reply" in turn}
    return next((turn for turn in loaded.conversation.turns if turn.index not in answered), None)


def show(loaded: LoadedConversation, turn: Turn) -> None:
    """Print what the model's context has gained since the last turn."""
    messages = Prompting().opening(loaded.conversation, turn)
    asked = [position for position, message in enumerate(messages) if message["role"] == "user"]
    if len(asked) == 1:
        world = loaded.starts[turn.index]
        print("  plugins:", *dict.fromkeys(loaded.toolbox.specs[name].plugin for name in world.offered))
    for message in messages[asked[-2] + 1 :] if len(asked) > 1 else messages:
        calls = [
            f"{call['function']['name']} {call['function']['arguments']}" for call in message.get("tool_calls", ())
        ]
        print(f"  {message['role']}: {message['content'] or calls[0]}")


def act(loaded: LoadedConversation, turn: Turn, turns: list[Json], move: Json) -> None:
    if not turns or turns[-1]["index"] != turn.index:
        turns.append({"index": turn.index, "calls": []})
    world, answer = loaded.starts[turn.index].fork(), turns[-1]
    for call in answer["calls"]:
        world.dispatch(Call(**call))
    for call in move.get("calls", ()):
        print(f"  {call['name']} -> {world.dispatch(Call(**call)).shown()}")
    answer["calls"] += move.get("calls", ())
    if "reply" in move:
        answer["reply"] = move["reply"]
        if following := open_turn(loaded, turns):
            print("  -- next turn, from the reference's history --")
            show(loaded, following)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("command", choices=("tools", "show", "act"))
    parser.add_argument("--dataset", type=Path)
    parser.add_argument("--subset", default="all")
    parser.add_argument("--share", default="1/1", help="1/2 is every other conversation, for one of two readers")
    args = parser.parse_args()
    data = load_data(Selection(dataset=args.dataset, subset=args.subset))
    part, parts = map(int, args.share.split("/"))
    # A conversation's name can give its trap away, so the reader sees a number.
    conversations = {f"c{n}": loaded for n, loaded in enumerate(data.conversations.values()) if n % parts == part - 1}
    saved = map(json.loads, args.file.read_text("utf-8").splitlines()) if args.file.exists() else ()
    answers: dict[str, list[Json]] = {name: [] for name in conversations} | {row["id"]: row["turns"] for row in saved}
    if args.command == "tools":
        for spec in data.toolbox.specs.values():
            print(f"{spec.plugin}: {dumps(Prompting().tool(spec)['function'])}")
        return
    moves = json.load(sys.stdin) if args.command == "act" else dict.fromkeys(conversations)
    for name, move in moves.items():
        if turn := open_turn(conversations[name], answers[name]):
            print(name)
            act(conversations[name], turn, answers[name], move) if move else show(conversations[name], turn)
    rows = (
        {"id": name, "conversation": s.conversation.name, "turns": answers[name]} for name, s in conversations.items()
    )
    args.file.write_text("".join(dumps(row) + "\n" for row in rows), "utf-8")
    print("Still open:", *(name for name, loaded in conversations.items() if open_turn(loaded, answers[name])))


if __name__ == "__main__":
    main()
