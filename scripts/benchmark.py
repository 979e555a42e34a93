"""Measures the tool's own speed and memory, with whole processes against a perfect model on loopback.

  .venv/bin/python scripts/benchmark.py [--dataset DIR] [PART ...]

Run it on idle cores. The parts are floor, overhead, scoring and startup; rows, scale, review and backends, which are
slow, run only if named.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import median

import psutil
from aiohttp import web

from tooltalk_sim.errors import counted
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.report.saved import SavedRun
from tooltalk_sim.runner.data import Data, load_data
from tooltalk_sim.runs.folder import RunFolder
from tooltalk_sim.scoring.scorer import StrictScorer
from tooltalk_sim.settings.groups import Selection

BARE_SDK_LOOP = """
import asyncio, json, sys, openai
async def main(url, path, repeats):
    bodies = (json.loads(line) for _ in range(int(repeats)) for line in open(path))
    client = openai.AsyncOpenAI(base_url=url, api_key="none")
    async def lane():
        for body in bodies:
            await client.chat.completions.create(**body)
    await asyncio.gather(*[lane() for _ in range(64)])
asyncio.run(main(*sys.argv[1:]))
"""

BACKEND_SOURCES = {
    "functions": "functions: bikes:TOOLS",
    "MCP": "mcp: python bikes_mcp.py",
    "OpenAPI": "openapi: http://127.0.0.1:$PORT/openapi.json\n  start: python -m uvicorn bikes_api:app --port $PORT",
}

# A child's peak memory starts at its parent's, so the measuring is left to a small process in between.
MEASURE = """
import os, subprocess, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)
sys.exit(bool(status))
"""


@dataclass(frozen=True)
class Usage:
    wall_s: float
    cpu_s: float
    peak_mb: float


async def measure(*arguments: object) -> Usage:
    command = [sys.executable, "-c", MEASURE, sys.executable, *map(str, arguments)]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return Usage(*map(float, done.stdout.split()))


@dataclass
class PerfectModel:
    """Makes the reference calls one at a time, after a fixed wait."""

    data: Data
    latency_s: float = 0
    bodies: list[bytes] = field(default_factory=list)

    def __post_init__(self) -> None:
        conversations = [script.conversation for script in self.data.conversations.values()]
        self.turns = {tuple(t.user for t in (*c.before(turn), turn)): turn for c in conversations for turn in c.turns}
        self.steps = [len(turn.history) + 1 for c in conversations for turn in c.turns]

    async def answer(self, request: web.Request) -> web.Response:
        due = time.monotonic() + self.latency_s
        self.bodies.append(await request.read())
        messages = json.loads(self.bodies[-1])["messages"]
        asked = [n for n, message in enumerate(messages) if message["role"] == "user"]
        turn = self.turns[tuple(messages[n]["content"] for n in asked)]
        message: Json = {"role": "assistant", "content": turn.reply}
        for call in turn.history[(len(messages) - asked[-1]) // 2 :][:1]:
            function = {"name": call.name, "arguments": json.dumps(call.arguments)}
            message |= {
                "content": None,
                "tool_calls": [{"id": f"c{len(messages)}", "type": "function", "function": function}],
            }
        await asyncio.sleep(due - time.monotonic())
        finish_reason = "tool_calls" if "tool_calls" in message else "stop"
        return web.json_response({"choices": [{"index": 0, "message": message, "finish_reason": finish_reason}]})


async def plain_answer(request: web.Request) -> web.Response:
    await request.read()
    return web.json_response({"choices": [{"message": {"content": "Noted."}, "finish_reason": "stop"}]})


LOGGED_TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": {"properties": {"order_id": {"type": "string"}}}}}
    for name in ("get_order", "refund_order")
]


def logged_turn(number: int, random: Random) -> list[Json]:
    """It looks an order up, or refunds one."""
    order, price, parcel = f"A{100_000 + number}", random.randrange(10, 900), f"PX{random.randrange(10**8)}"
    result: Json = {"order_id": order, "price": price, "parcel": parcel, "status": "shipped", "items": ["lamp", "bulb"]}
    tool, asked = "get_order", f"Hello, could you tell me what has become of my order {order}?"
    reply = f"Your order {order} came to ${price}, and left in parcel {parcel}. Is there anything else that you need?"
    if number % 2:
        tool, asked = "refund_order", f"The lamp in order {order} arrived broken, so please give me my money back."
        result = {"error": "The bank did not answer."} if number % 10 == 1 else {"order_id": order, "refunded": price}
        reply = f"I am sorry about the lamp. I've refunded order {order}, and the money should reach you soon."
    function = {"name": tool, "arguments": json.dumps({"order_id": order})}
    return [
        {"role": "user", "content": asked},
        {"role": "assistant", "tool_calls": [{"id": f"c{number}", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": f"c{number}", "content": json.dumps(result)},
        {"role": "assistant", "content": reply},
    ]


@dataclass
class Benchmark:
    model: PerfectModel
    url: str
    data_flags: list[str]
    scratch: Path
    serials: Iterator[int] = field(default_factory=count)

    async def command(self, *arguments: object) -> tuple[Usage, Path]:
        out = self.scratch / f"run{next(self.serials)}"
        return await measure("-m", "tooltalk_sim", *arguments, *self.data_flags, "--out", out), out

    async def evaluate(self, *flags: object) -> tuple[Usage, Path]:
        target = ["--subset", "hard", "--as-published", "--model", "perfect", "--base-url", self.url]
        return await self.command("evaluate", *target, "--fail-under", "success_rate=1", *flags)

    async def floor(self) -> None:
        steps = self.model.steps
        for lanes, self.model.latency_s in ((256, 1.0), (16, 0.5)):
            floor_s = self.model.latency_s * max(max(steps), sum(steps) / lanes)
            wall_s = median([(await self.evaluate("--concurrency", lanes))[0].wall_s for _ in range(3)])
            setting = f"{sum(steps)} requests of {self.model.latency_s} s, {lanes} in flight"
            print(f"{setting}: {wall_s:.1f} s, {wall_s / floor_s:.2f} times the floor of {floor_s:.1f} s")
        self.model.latency_s = 0

    async def overhead(self) -> None:
        """The difference between one trial and ten, so that start-up cancels out."""
        self.model.bodies.clear()
        ours = [(await self.evaluate("--concurrency", 64, "--trials", k))[0] for k in (1, 10)]
        requests, bodies = sum(self.model.steps), self.scratch / "bodies.jsonl"
        bodies.write_bytes(b"\n".join(self.model.bodies[:requests]))
        bare = [await measure("-c", BARE_SDK_LOOP, self.url, bodies, k) for k in (1, 10)]
        ours_ms, bare_ms = (1000 * (many.cpu_s - one.cpu_s) / (9 * requests) for one, many in (ours, bare))
        print(f"CPU a request: {ours_ms:.2f} ms, {ours_ms / bare_ms:.2f} times a bare SDK loop's {bare_ms:.2f} ms")
        print(f"Memory: {ours[0].peak_mb:.0f} MB, and {ours[1].peak_mb / ours[0].peak_mb:.2f} times that at 10 trials")

    async def scoring(self) -> None:
        predictions = self.scratch / "predictions.jsonl"
        predictions.write_text("".join(json.dumps(row) + "\n" for row in islice(self._reworded(), 1000)))
        usage, out = await self.command("score", predictions)
        size = (out / "report.html").stat().st_size / 1e6
        print(f"1,000 attempts run, scored and reported: {usage.cpu_s:.1f} s of CPU; the report is {size:.1f} MB")
        saved, began = SavedRun(RunFolder(out)), time.process_time()
        score = StrictScorer(saved.mode.checks)
        with saved.folder.journal() as journal:
            for attempt in saved.folder.snapshot.attempts:
                task = saved.task(attempt.conversation)
                score(attempt, task, [journal.played(attempt.id, turn.index) for turn in task.turns])
        print(f"Reading them from the journal and scoring them, alone: {time.process_time() - began:.1f} s of CPU")

    def _reworded(self) -> Iterator[Json]:
        """The references with every text made unique, so that each is really judged and no cache helps."""
        specs = self.model.data.toolbox.specs
        for number, script in enumerate(cycle(self.model.data.conversations.values())):
            tail = " " + "".join(chr(ord("a") + int(digit)) for digit in str(number))
            turns = [
                {
                    "index": turn.index,
                    "reply": turn.reply + tail,
                    "calls": [
                        {
                            "name": call.name,
                            "arguments": call.arguments
                            | {k: v + tail for k, v in call.arguments.items() if specs[call.name].comparison(k).text},
                        }
                        for call in turn.history
                    ],
                }
                for turn in script.conversation.turns
            ]
            yield {"conversation": script.conversation.name, "turns": turns}

    async def rows(self) -> None:
        """Distinct rows of 10 KB, whose text compresses as prose does."""
        random, path = Random(0), self.scratch / "rows.jsonl"
        words = [random.randbytes(3).hex() for _ in range(5000)]
        tools = [Prompting().tool(spec) for spec in islice(self.model.data.toolbox.specs.values(), 10)]
        with path.open("w") as file:
            for _ in range(50_000):
                message = {"role": "user", "content": " ".join(random.choices(words, k=850))}
                print(json.dumps({"messages": [message], "tools": tools, "should_call_tool": False}), file=file)
        target = [
            "--model",
            "plain",
            "--base-url",
            self.url.replace("/v1", "/plain"),
            "--out",
            self.scratch / "decided",
        ]
        usage = await measure("-m", "tooltalk_sim", "decide", path, *target)
        size = path.stat().st_size / 50_000 / 1000
        print(f"50,000 decision rows of {size:.1f} KB: {usage.wall_s:.0f} s, {usage.peak_mb:.0f} MB")

    async def scale(self) -> None:
        """The answer key stands in for a model, so that all of the time is ours."""
        for trials in (4, 41):
            flags = ["--subset", "hard", "--variants", 20, "--trials", trials, "--model", "reference"]
            usage, out = await self.command("evaluate", *flags)
            attempts, size = RunFolder(out).summary()["attempts"], (out / "report.html").stat().st_size / 1e6
            each = f"{1000 * usage.wall_s / attempts:.1f} ms each"
            print(
                f"{attempts:,} attempts: {usage.wall_s:.0f} s, {each}, {usage.peak_mb:.0f} MB; a {size:.0f} MB report"
            )

    async def backends(self) -> None:
        """What a turn of the bike example costs by each source, over a simulated turn. Start-up cancels out."""
        folder = Path(shutil.copytree(Path(__file__).parents[1] / "examples/bikes", self.scratch / "bikes"))
        world, files = (folder / "evals/world.yaml").read_text(), set(folder.rglob("*"))
        (temporary := self.scratch / "temporary").mkdir()
        os.environ["TMPDIR"] = str(temporary)

        async def per_turn(turns_each: int, *flags: object) -> tuple[float, float]:
            common = ["evaluate", "--model", "reference", "--fail-under", "success_rate=1", *flags, "--trials"]
            few, many = [(await self.command(*common, turns // turns_each))[0] for turns in (10, 1010)]
            return many.wall_s - few.wall_s, many.cpu_s - few.cpu_s  # Seconds for 1,000 are milliseconds for one.

        wall_ms, cpu_ms = await per_turn(1, "--conversation", "add-alarm")
        print(f"A simulated turn: {wall_ms:.1f} ms, {cpu_ms:.1f} ms of CPU")
        for name, source in BACKEND_SOURCES.items():
            (folder / "evals/world.yaml").write_text(re.sub("functions:.*\n.*errors:.*", source, world))
            wall, cpu = await per_turn(2, "--dataset", folder / "evals")
            left = len({*folder.rglob("*"), *temporary.iterdir()} - files)
            running = sum(process.info["cwd"] == str(folder) for process in psutil.process_iter(["cwd"]))
            cost = f"{wall - wall_ms:.1f} ms more, {cpu - cpu_ms:.1f} ms more of CPU"
            print(f"A turn by {name}: {cost}; {left} files and {running} processes left")

    async def review(self) -> None:
        """No two dialogues or turns are alike. One turn in ten claims a refund that failed, and must be found."""
        for dialogues, turns in ((2_500, 3), (10_000, 3), (1, 1_000), (1, 4_000)):
            random, path = Random(0), self.scratch / "log.jsonl"
            with path.open("w") as file:
                for number in range(dialogues):
                    messages = [m for n in range(turns) for m in logged_turn(number * turns + n, random)]
                    print(json.dumps({"id": f"d{number}", "messages": messages, "tools": LOGGED_TOOLS}), file=file)
            out = self.scratch / f"run{next(self.serials)}"
            usage = await measure("-m", "tooltalk_sim", "review", path, "--out", out)
            if (causes := RunFolder(out).summary()["causes"]) != {"false_success": dialogues * turns // 10}:
                raise SystemExit(f"review found {causes}")
            size = f"{counted(dialogues, 'dialogue')} of {turns:,} turns, {path.stat().st_size / 1e6:.0f} MB"
            print(f"{size}: {usage.wall_s:.0f} s, {usage.cpu_s:.1f} s of CPU, {usage.peak_mb:.0f} MB", flush=True)

    async def startup(self) -> None:
        _, out = await self.command("evaluate", "--subset", "hard", "--model", "silent")
        commands: dict[str, list[object]] = {
            "--help": ["--help"],
            "inspect RUN": ["inspect", out],
            "inspect RUN NAME": ["inspect", out, next(iter(self.model.data.conversations))],
        }
        for name, arguments in commands.items():
            print(
                f"{name}: {median([(await measure('-m', 'tooltalk_sim', *arguments)).wall_s for _ in range(5)]):.2f} s"
            )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["floor", "overhead", "scoring", "startup"])
    parser.add_argument("--dataset", type=Path, help="default: the built-in conversations")
    args = parser.parse_args()
    model = PerfectModel(load_data(Selection(dataset=args.dataset, subset="hard")))
    app = web.Application()
    app.router.add_post("/v1/chat/completions", model.answer)
    app.router.add_post("/plain/chat/completions", plain_answer)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        data_flags = ["--dataset", str(args.dataset)] if args.dataset else []
        benchmark = Benchmark(model, f"http://127.0.0.1:{runner.addresses[0][1]}/v1", data_flags, Path(scratch))
        for part in args.parts:
            await getattr(benchmark, part)()
    await runner.cleanup()


if __name__ == "__main__":
    asyncio.run(main())
