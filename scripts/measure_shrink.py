"""Measures how often `shrink` finds exactly a planted cause: python scripts/measure_shrink.py RATE SEEDS

For each seed, an agent sets a wrong alarm, at the given rate, only if it can read one particular record through one
tool and is offered one other. The conversation is `add-alarm`, in the built-in world.
"""

import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import tooltalk_sim
from tooltalk_sim.authoring.shrink import shrink
from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.commands import ShrinkSettings
from tooltalk_sim.settings.groups import Selection

CONVERSATION = "add-alarm"
READERS = {"GetReminders": "reminders", "FindAlarms": "alarms"}
AGENT = """
from random import Random

luck = Random({seed})

def act(turn):
    tools = {{tool.name: tool for tool in turn.tools}}
    if len(turn.messages) < 3:
        return "What time should it go off?"
    has_read = {reader!r} in tools and {record!r} in str(tools[{reader!r}]())
    is_wrong = has_read and {other!r} in tools and luck.random() < {rate}
    tools["AddAlarm"](time="14:50:00" if is_wrong else "02:50:00")
    return "It is set."
"""


def measured(seed: int, rate: float, folder: Path) -> tuple[bool, int]:
    data, random = load_data(Selection(conversation=[CONVERSATION])), Random(seed)
    conversation, reader = data.conversations[CONVERSATION].conversation, random.choice(list(READERS))
    table = data.toolbox.tables[READERS[reader]]
    record = random.choice(data.world[table.name][conversation.user])[table.key]
    other = random.choice([name for name in conversation.tools if name not in (reader, "AddAlarm")])
    agent = folder / f"agent{seed}.py"
    agent.write_text(AGENT.format(seed=seed, rate=rate, reader=reader, record=record, other=other))
    run = tooltalk_sim.run(f"python:{agent}:act", conversation=CONVERSATION, trials=12, out=folder / "run")
    shrunk = shrink(ShrinkSettings(run=run.path, name=CONVERSATION, out=folder / "small"), lambda message: None)
    return {part.name for part in shrunk.mattered} == {reader, record, other}, shrunk.attempts


def main(rate: str, seeds: str) -> None:
    results = []
    for seed in range(int(seeds)):
        with TemporaryDirectory() as folder:
            results.append(measured(seed, float(rate), Path(folder)))
    attempts = [count for _, count in results]
    exact = sum(is_exact for is_exact, _ in results)
    print(f"Exact in {exact} of {seeds}. Attempts: median {median(attempts):g}, most {max(attempts)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
