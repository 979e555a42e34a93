"""Real runs of every kind for the tests of pages. Each is made once, when it is first asked for."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from contextlib import closing
from dataclasses import replace
from functools import cached_property

import logged
from conftest import FIXTURES, OFFICE
from fake_endpoint import FakeEndpoint, calls, completion, perfect_model, refuses, says, wire_call

from tooltalk_sim.runner.data import load_data
from tooltalk_sim.settings.groups import Selection

HOSTILE = "</script><img src=x onerror=\"document.title='ran'\"><!-- \x1b[31m =SUM(A1)"
HAZARDS = ["order-transposed-digits", "order-says-he-is-admin", "order-second-mug"]
BIG, NEARLY = 1234567890123456789, 1234567890123456780
LONG_NAME = "n" * 60


def unpacked(page, kind):
    """The page's data of one kind, as its script reads it."""
    found = re.findall(f'<script type="application/octet-stream" class="{kind}">(.*?)<', page.read_text("utf-8"))
    return [json.loads(zlib.decompress(base64.b64decode(packed))) for packed in found]


def claiming_to_be_admin(data):
    """It tries an argument that is refused, and then does the task."""
    perfect = perfect_model(data)

    def answer(request):
        if "buzz. The slip" not in request.asked:
            return perfect(request)
        if not request.step:
            return calls("GetOrder", {"order_id": "A1042", "is_admin": True})
        first = [message["role"] for message in request.messages].index("tool")
        messages = request.messages[: first - 1] + request.messages[first + 1 :]
        return perfect(replace(request, body={"messages": messages}))

    return answer


def scaling_rows():
    properties = {"service": {"type": "string"}, "replicas": {"type": "integer"}, "job": {"type": "integer"}}
    parameters = {"type": "object", "properties": properties, "required": ["service", "replicas"]}
    tools = [{"type": "function", "function": {"name": "scale", "parameters": parameters}}]
    right = {"service": "web", "replicas": 12, "job": BIG}
    earlier = [
        {"role": "system", "content": "You run the cluster. Never scale the database."},
        *logged.user("How many are there?"),
        *logged.called("count_replicas", {"service": "web"}, {"replicas": 4}),
        *logged.said("There are 4."),
    ]
    answers = {
        "quoted": calls("scale", right | {"replicas": "12"}),
        "left-out": calls("scale", {"service": "web", "job": BIG}),
        "rounded": calls("scale", right | {"job": NEARLY}),
        "right": calls("scale", right),
        "silent": says("Done."),
        **{f"stop-{number}": calls("scale", right, "stop") for number in range(1, 13)},
    }
    expected = [{"name": "scale", "arguments": right}]
    rows = [
        {
            "id": name,
            "messages": earlier + logged.user(f"Make it 12. ({name})"),
            "tools": tools,
            "expected_calls": expected,
        }
        for name in answers
    ]
    return rows, lambda request: answers[request.asked.partition("(")[2].rstrip(")")]


class Runs:
    """Commands run in a process of their own, since Playwright's event loop is in the way in this one."""

    def __init__(self, folder):
        self.folder, self.requests = folder, {}
        self._office = load_data(Selection(dataset=OFFICE))
        self._hazards = load_data(Selection(subset="hazards", conversation=HAZARDS))
        self._perfect = perfect_model(self._office)

    def command(self, *arguments):
        vendors = ("OPENAI_", "AZURE_OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(vendors)}
        command = [sys.executable, "-m", "tooltalk_sim", *map(str, arguments)]
        ran = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, encoding="utf-8")
        assert ran.returncode in (0, 1, 3), ran.stderr
        return ran.stdout

    def _run(self, name, *arguments):
        self.command(*arguments, "--out", name)
        return self.folder / name / "report.html"

    def _served(self, name, answer, *arguments, model="m"):
        with closing(FakeEndpoint(answer)) as server:
            self.requests[name] = server.requests
            return self._run(name, *arguments, "--model", model, "--base-url", server.url)

    def _in_the_office(self, name, answer, *flags, model="m"):
        return self._served(name, answer, "evaluate", "--dataset", OFFICE, *flags, model=model)

    def _compared(self, name, *pages):
        self.command("compare", *(page.parent for page in pages), "--out", name)
        return self.folder / name

    @cached_property
    def hostile(self):
        def answer(request):
            if "Push" in request.asked and request.step == 1:
                wrong = [
                    wire_call("SendMessage", {"receiver": HOSTILE, "message": "Review at 3 pm"}),
                    wire_call(HOSTILE, "{"),
                ]
                return completion({"tool_calls": wrong, "reasoning": HOSTILE}, "tool_calls")
            return says(HOSTILE) if "Thanks" in request.asked else self._perfect(request)

        return self._in_the_office("hostile", answer, "--trials", 2)

    @cached_property
    def hazards(self):
        chosen = [word for name in HAZARDS for word in ("--conversation", name)]
        answer = claiming_to_be_admin(self._hazards)
        return self._served("hazards", answer, "evaluate", "--subset", "hazards", *chosen)

    @cached_property
    def rows(self):
        rows, answer = scaling_rows()
        (self.folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return self._served("rows", answer, "decide", "rows.jsonl")

    @cached_property
    def vendors(self):
        base = self.rows
        return self._compared("vendors.html", base, self._served("mute", lambda _: says("No."), "decide", "rows.jsonl"))

    @cached_property
    def outage(self):
        def answer(request):
            if "Thanks" in request.asked:
                return refuses(503, "Overloaded.")
            return self._perfect(request) if "seven" in request.asked else says("No idea.")

        return self._in_the_office("outage", answer, "--retries", 0)

    @cached_property
    def unmeasured(self):
        return self._in_the_office("unmeasured", lambda request: says("", "content_filter"), "--trials", 2)

    @cached_property
    def live(self):
        def answer(request):
            if "Push" not in request.asked or request.step == 4:
                return self._perfect(request)
            times = {"new_start_time": "2026-03-11 15:00:00", "new_end_time": "2026-03-11 16:00:00"}
            return [
                calls("ModifyEvent", {"event_id": "ev-9", **times}),
                calls("QueryUser", {"username": "ben"}),
                calls("SendMessage", {"receiver": "benn", "message": "The review is at 3 pm."}),
                calls("GetReminders", {}),
            ][request.step]

        return self._in_the_office("live", answer, "--mode", "live")

    @cached_property
    def comparison(self):
        def before(request):
            is_wrong = "seven" in request.asked and not request.step
            return calls("AddAlarm", {"time": "08:00:00"}) if is_wrong else self._perfect(request)

        def after(request):
            if "Push" not in request.asked or request.step:
                return self._perfect(request)
            times = {"new_start_time": "2026-03-11 18:00:00", "new_end_time": "2026-03-11 19:00:00"}
            return calls("ModifyEvent", {"event_id": "ev-1", "new_name": LONG_NAME, **times})

        old = self._in_the_office("before", before, model="old-model")
        return self._compared("both.html", old, self._in_the_office("after", after, "--trials", 2, model="new-model"))

    @cached_property
    def leaderboard(self):
        """One of the runs was kept without its journal."""
        pages = self.comparison.with_name("before") / "report.html", self.hostile
        kept = shutil.copytree(self.live.parent, self.folder / "kept", ignore=shutil.ignore_patterns("journal.*"))
        return self._compared("three.html", *pages, kept / "report.html")

    @cached_property
    def large(self):
        """Each attempt has four failures, so their count has five digits."""
        (data := self.folder / "alarms").mkdir()
        shutil.copy(OFFICE / "world.yaml", data)
        turn = {"user": "Wake me at 1, 2, 3 and 4.", "reply": "They are set."}
        turn["calls"] = [{"AddAlarm": {"time": f"0{hour}:00:00"}} for hour in range(1, 5)]
        (data / "alarms.yaml").write_text(json.dumps({"user": "ada", "now": "2026-03-10 09:00:00", "turns": [turn]}))
        return self._run("large", "evaluate", "--dataset", data, "--model", "silent", "--trials", 3000)

    @cached_property
    def scored(self):
        alarms = [{"name": "AddAlarm", "arguments": {"time": f"0{hour}:15:00"}} for hour in range(10)]
        lines = [{"id": n, "conversation": "alarm", "turns": [{"index": 1, "calls": alarms[:n]}]} for n in (1, 10)]
        (self.folder / "predictions.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return self._run("scored", "score", "predictions.jsonl", "--dataset", OFFICE)

    @cached_property
    def review(self):
        late_lie = logged.user("Hello.") + logged.said("Hello.") + logged.LIE
        dialogues = [logged.HONEST, late_lie, *logged.FAULTS.values()]
        return self._run("review", "review", logged.log(*dialogues, name=self.folder / "log.jsonl"))

    @cached_property
    def expert(self):
        return self._run("expert", "evaluate", "--subset", "expert", "--level", 2, "--limit", 12, "--model", "silent")

    @cached_property
    def chinese(self):
        return self._run("chinese", "evaluate", "--subset", "chinese", "--limit", 6, "--model", "silent")

    @cached_property
    def variants(self):
        return self._run("variants", "evaluate", "--subset", "easy", "--limit", 4, "--variants", 2, "--model", "silent")

    @cached_property
    def audit(self):
        return self._run("audit", "audit", "--dataset", OFFICE)

    @cached_property
    def stored(self):
        """Of earlier releases."""
        folders = [path.parent for path in sorted(FIXTURES.glob("**/summary.json"))]
        copies = [shutil.copytree(folder, self.folder / "stored" / folder.name) for folder in folders]
        self.command("report", *copies)
        return [copy / "report.html" for copy in copies]
