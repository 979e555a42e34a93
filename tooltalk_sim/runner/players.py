"""Sets up the jobs of `evaluate` and the models that play them, in this process or in a Ray worker's."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from math import ceil

from tooltalk_sim.agents import local
from tooltalk_sim.agents.models import Model, Say
from tooltalk_sim.agents.protocol import Agent, LoopOwner, no_budget
from tooltalk_sim.agents.scripted import reference_agent, silent_agent
from tooltalk_sim.datasets.generated import usual_max_calls
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.errors import counted
from tooltalk_sim.play.jobs import Job, Players, PlayJob, turn_jobs
from tooltalk_sim.play.live import LiveJob
from tooltalk_sim.play.prompting import Prompting
from tooltalk_sim.play.turn import TurnLoop
from tooltalk_sim.runner.data import Data
from tooltalk_sim.runner.running import played_by
from tooltalk_sim.runner.spending import Spending
from tooltalk_sim.runs.manifest import Snapshot
from tooltalk_sim.settings.commands import EvaluateSettings
from tooltalk_sim.settings.groups import SILENT

_JOBS: dict[str, Callable[[LoadedConversation, Prompting], Sequence[Job]]] = {
    "replay": turn_jobs,
    "live": lambda loaded, prompting: [LiveJob(loaded, prompting)],
}


def jobs_of(data: Data, prompting: Prompting, mode: str = "replay") -> Iterator[Job]:
    return (job for loaded in data.conversations.values() for job in _JOBS[mode](loaded, prompting))


@asynccontextmanager
async def open_players(
    settings: EvaluateSettings, snapshot: Snapshot, say: Say, spending: Spending | None = None, left: int = 0
) -> AsyncIterator[tuple[PlayJob, int]]:
    model, user = Model(settings), Model.second("user", settings)
    budget, money = (spending.require_budget, spending.require_money) if spending else (no_budget, no_budget)
    async with AsyncExitStack() as stack:
        agent: Agent | LoopOwner
        if model.is_scripted:
            references = snapshot.as_scored(as_published=settings.scores_as_published)
            agent, lanes = silent_agent() if model.name == SILENT else reference_agent(references, snapshot.attempts), 1
        else:
            if model.is_local and settings.mode == "replay" and left:
                minutes = counted(ceil(left * local.SECONDS_PER_TURN / 60), "minute")
                say(f"Playing {counted(left, 'turn')} on {local.MODEL_ID}: about {minutes} on 2 cores.")
            agent, lanes = await stack.enter_async_context(model.opened_for_dialogue(say, budget))
        user_agent, user_lanes = (
            await stack.enter_async_context(user.opened_for_text(say, money)) if user else (None, 1)
        )
        max_calls = settings.max_calls or usual_max_calls(snapshot.conversations.values())
        loop = TurnLoop(agent, max_calls, None if model.is_scripted else settings.turn_timeout)
        yield played_by(Players(loop, user_agent)), user_lanes if model.is_scripted else lanes
