"""Live play: the agent keeps its own history and its own world, so mistakes compound and can be put right."""

from collections.abc import Sequence
from itertools import count

from tooltalk_sim.agents.protocol import Agent, Prompt, UnmeasuredError
from tooltalk_sim.datasets.loading import LoadedConversation
from tooltalk_sim.jsontext import Json
from tooltalk_sim.play.jobs import Players, TurnJob
from tooltalk_sim.play.languages import PHRASES, USER_IS_DONE, Phrases
from tooltalk_sim.play.prompting import PromptedWorld, Prompting, timed
from tooltalk_sim.play.turn import TurnInput, TurnLoop, ended
from tooltalk_sim.runs.entries import USER_FAULT, End, Exchange, Reply
from tooltalk_sim.runs.journal import TurnLog
from tooltalk_sim.world.dispatcher import Dispatcher

_SPARE_MESSAGES = 4


async def _user_says(user: Agent, notes: Sequence[str], dialogue: Sequence[Json], sent: int, phrases: Phrases) -> Reply:
    """The model has the user's messages as notes, and nothing of the references. With no text, it has finished."""
    numbered = "\n".join(f"{number}. {note}" for number, note in enumerate(notes, 1))
    messages = [{"role": "system", "content": phrases.user_instructions.format(notes=numbered)}]
    for role, text in [("assistant", phrases.greeting), *((m["role"], m["content"]) for m in dialogue)]:
        messages.append({"role": "user" if role == "assistant" else "assistant", "content": text or phrases.silence})
    try:
        reply = await user.reply(Prompt(messages))
    except UnmeasuredError as error:
        raise _failed(str(error), error.exchange) from None
    text = reply.text.replace(USER_IS_DONE, "").strip()
    if reply.calls or not reply.text.strip() or reply.finish_reason == "length":
        raise _failed("It gave no whole message.", reply.exchange)
    if sent < len(notes) and not text:
        raise _failed(f"It stopped after {sent} of its {len(notes)} notes.", reply.exchange)
    return Reply(text=text, exchange=reply.exchange)


def _failed(reason: str, exchange: Exchange | None) -> UnmeasuredError:
    return UnmeasuredError(USER_FAULT, f"The simulated user failed. {reason}", exchange)


class LiveJob:
    """A whole conversation."""

    def __init__(self, loaded: LoadedConversation, prompting: Prompting) -> None:
        self.loaded, self.prompting, turns = loaded, prompting, loaded.conversation.turns
        self.name, self.index = loaded.conversation.name, turns[0].index
        self.length = sum(1 + len(turn.references) for turn in turns)

    def shared_prefix(self) -> bytes:
        return TurnJob(self.loaded, self.loaded.conversation.turns[0], self.prompting).shared_prefix()

    async def play(self, players: Players, log: TurnLog) -> End:
        return await ended(_conversation(self, players.loop, players.user, log), log)


async def _conversation(job: LiveJob, loop: TurnLoop, user: Agent | None, log: TurnLog) -> End:
    conversation, prompted = job.loaded.conversation, PromptedWorld(job.prompting, job.loaded.starts[job.index].fork())
    transcript = job.prompting.system_for(conversation)
    turns, language, dialogue = conversation.turns, conversation.language, list[Json]()
    prompted.world.planned, prompted.world.faults = {}, ()
    for sent in count():
        turn = turns[sent] if sent < len(turns) else None
        if (message := log.recalled("user")) is None:
            message = Reply(text=turn.user if turn else "")
            if user and 0 < sent < 2 * len(turns) + _SPARE_MESSAGES:
                message = await _user_says(user, [turn.user for turn in turns], dialogue, sent, PHRASES[language])
            message = message.replace(text=message.text and timed(message.text, turn.now if turn else None, language))
            log.record(user=message)
        if not message.text:
            break
        # A simulated user may bring a request up at another point than the script does.
        for due in (turns if sent == 0 else ()) if user else turns[sent : sent + 1]:
            _prepare(prompted.world, job.loaded.starts[due.index], keep_faults=user is not None)
        if turn and turn.now:
            prompted.world.now = job.loaded.starts[turn.index].now
        transcript.add_user(message.text)
        heard_from = len(transcript.messages)
        given = TurnInput(transcript, prompted.tools, prompted, turn.index if turn else -1, prompted.situation)
        end = await loop.play(given, log)
        if end.how == "capped":
            return end
        spoken = (m["content"] for m in transcript.messages[heard_from:] if m["role"] == "assistant")
        said = "\n".join(text for text in spoken if isinstance(text, str) and text)
        dialogue += [{"role": "user", "content": message.text}, {"role": "assistant", "content": said}]
    return End(how="replied")


def _prepare(world: Dispatcher, start: Dispatcher, *, keep_faults: bool) -> None:
    """Bring in a turn's faults, and the ids and codes that the user's later messages mention."""
    world.faults = (*(world.faults if keep_faults else ()), *start.faults)
    world.planned = {
        tool: [*filter(None, world.planned.get(tool, ())), *start.planned.get(tool, ())]
        for tool in {**world.planned, **start.planned}
    }
