"""`evaluate`: plays conversations against a model and scores them."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import Literal

from tooltalk_sim.agents import local
from tooltalk_sim.agents.embedded import SharedPrefix
from tooltalk_sim.agents.models import REFERENCE, SILENT, Model, Say
from tooltalk_sim.agents.protocol import Agent, LoopOwner, Prompt
from tooltalk_sim.agents.providers import WIRE_APIS
from tooltalk_sim.agents.providers.endpoint import request_body
from tooltalk_sim.agents.providers.wire_api import Address
from tooltalk_sim.agents.scripted import answer_key, reference_agent, silent_agent
from tooltalk_sim.datasets.tool_docs import read_tool_docs
from tooltalk_sim.errors import InputError, counted
from tooltalk_sim.jsontext import Json, dumps
from tooltalk_sim.play.live import SimulatedUser, play_live
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.replay import jobs_left, replay
from tooltalk_sim.play.transcript import Transcript
from tooltalk_sim.play.turn import DEFAULT_MAX_CALLS, TurnLoop
from tooltalk_sim.runner.data import Data, Selection, load_data
from tooltalk_sim.runner.grading import Grading
from tooltalk_sim.runner.running import Destination, Finished, Observer, Open, Player, PlayJob, play_and_grade
from tooltalk_sim.runs.entries import Attempt, Reply
from tooltalk_sim.runs.manifest import Snapshot

_BYTES_PER_TOKEN = 4


@dataclass(frozen=True)
class Evaluation:
    model: Model
    selection: Selection = field(default_factory=Selection)
    prompting: Prompting = field(default_factory=Prompting)
    grading: Grading = field(default_factory=Grading)
    tool_docs: Path | None = None
    trials: int = 1
    max_calls: int = DEFAULT_MAX_CALLS
    mode: Literal["replay", "live"] = "replay"
    user: Model | None = None
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.mode == "replay" and (self.user or self.grading.against):
            raise InputError("--user-model and --against are for live play. Add --mode live.")
        if self.mode == "live" and (self.grading.scoring == "paper" or self.selection.stress == "injection"):
            raise InputError("--scoring paper and --stress injection go turn by turn. Drop them, or --mode live.")

    def attempts(self, data: Data) -> list[Attempt]:
        trials = range(1, self.trials + 1)
        return [Attempt(id=f"{name}#{k}", conversation=name, trial=k) for name in data.conversations for k in trials]

    def framed(self, data: Data) -> Evaluation:
        """With its tool docs read. A scripted agent reads no prompt, and knows the tools by their own names."""
        overrides = read_tool_docs(self.tool_docs, data.toolbox.specs) if self.tool_docs else {}
        prompting = Prompting() if self.model.is_scripted else replace(self.prompting, tool_overrides=overrides)
        return replace(self, prompting=prompting)

    def settings(self, snapshot: Snapshot) -> Json:
        user = self.user.settings() if self.user else {}
        live = {"mode": self.mode, "user_model": user.get("model"), "user_base_url": user.get("base_url")}
        return {
            **self.model.settings(),
            **({} if self.model.is_scripted else asdict(self.prompting)),
            **self.selection.settings(),
            "trials": self.trials,
            "max_calls": self.max_calls,
            **(live if self.mode == "live" else {}),
            **self.grading.settings(snapshot),
        }

    def conditions(self) -> Json:
        paths = {"tool_docs": self.tool_docs, "against": self.grading.against}
        return {
            **self.selection.paths(),
            **{name: path and str(path) for name, path in paths.items()},
            **self.model.conditions(),
            "prices": self.grading.prices and asdict(self.grading.prices),
        }

    @asynccontextmanager
    async def opened(self, snapshot: Snapshot, say: Say, spent: int, left: int) -> AsyncIterator[tuple[PlayJob, int]]:
        async with AsyncExitStack() as stack:
            agent, lanes = await self._agent(stack, snapshot, say, spent, left)
            loop = TurnLoop(agent, self.max_calls, None if self.model.is_scripted else self.model.limits.turn_timeout)
            user = None
            if self.user:
                user_agent, user_lanes = await stack.enter_async_context(self.user.opened_for_text(say))
                user, lanes = SimulatedUser(user_agent), user_lanes if self.model.is_scripted else lanes
            yield partial(play_live, loop, user) if self.mode == "live" else partial(replay, loop), lanes

    async def _agent(
        self, stack: AsyncExitStack, snapshot: Snapshot, say: Say, spent: int, left: int
    ) -> tuple[Agent | LoopOwner, int]:
        model = self.model
        if model.request.model == SILENT:
            return silent_agent(), 1
        if model.request.model == REFERENCE:
            return reference_agent(self.grading.conversations(snapshot), snapshot.attempts), 1
        if model.is_local and self.mode == "replay":
            minutes = counted(ceil(left * local.SECONDS_PER_TURN / 60), "minute")
            say(f"Playing {counted(left, 'turn')} on {local.MODEL_ID}: about {minutes} on 2 cores.")
        agent, lanes = await stack.enter_async_context(model.opened(say, spent))
        return SharedPrefix(agent) if model.is_local and not isinstance(agent, LoopOwner) else agent, lanes


def evaluate(evaluation: Evaluation, destination: Destination, observer: Observer) -> Finished:
    data = load_data(evaluation.selection)
    evaluation, snapshot = evaluation.framed(data), data.snapshot(evaluation.attempts(data))
    opened: Open[PlayJob] = partial(evaluation.opened, snapshot, observer.say)
    if evaluation.ray:
        from tooltalk_sim.runner.ray_cluster import on_cluster, require_ray

        require_ray(evaluation)
        opened = partial(on_cluster, evaluation, snapshot)
    player = Player(
        opened,
        evaluation.prompting,
        live=evaluation.mode == "live",
        one_conversation_at_a_time=evaluation.model.is_local and not evaluation.ray,
    )
    with destination.claimed("evaluate", evaluation.settings(snapshot), evaluation.conditions(), snapshot) as folder:
        return play_and_grade(folder, data, player, evaluation.grading, observer)


def estimate(evaluation: Evaluation) -> Json:
    """What the run would take if the model made the reference calls one at a time. Nothing is sent."""
    data = load_data(evaluation.selection)
    attempts, prompting = evaluation.attempts(data), evaluation.framed(data).prompting
    settings = evaluation.model.request
    api = WIRE_APIS[settings.api](settings, Address(""))
    turns = requests = sent = received = 0
    for job, _ in jobs_left(data.conversations, attempts, prompting, None, live=False):
        transcript, key, world = Transcript(job.messages), answer_key(job.turn), job.fresh_world().world
        steps = [(Reply(calls=(call,)), [world.dispatch(call)]) for call in key.calls]
        for reply, outcomes in [*steps, (Reply(text=key.text), [])]:
            sent += len(dumps(request_body(Prompt(transcript.messages, job.tools), api, settings)).encode())
            received += len(reply.text or dumps([(call.name, call.arguments) for call in reply.calls]))
            transcript.add_step(reply, outcomes)
        turns, requests = turns + 1, requests + len(steps) + 1
    prompt, completion = (size * evaluation.trials // _BYTES_PER_TOKEN for size in (sent, received))
    prices = evaluation.grading.prices
    return {
        "attempts": len(attempts),
        "turns": turns * evaluation.trials,
        "requests": requests * evaluation.trials,
        "prompt_tokens": prompt,
        "completion_tokens": completion,
        "cost": prices.cost(prompt, 0, completion) if prices else None,
    }
