"""`score` for recorded dialogues: each is held against its conversation's references, by its recorded results."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from tooltalk_sim.datasets.folder import built_in_folder, subset_holding
from tooltalk_sim.datasets.model import Conversation
from tooltalk_sim.errors import InputError, shorten, suggest
from tooltalk_sim.jsontext import dumps
from tooltalk_sim.runner.data import load_data, recorded_paths
from tooltalk_sim.runner.logged_tools import LoggedTools, checked
from tooltalk_sim.runner.recording import UniqueIds, entries_of, head_of, recording
from tooltalk_sim.runner.running import Finished, Observer, claimed
from tooltalk_sim.runner.scoring_setup import recorded_scoring
from tooltalk_sim.runs.entries import Attempt, End
from tooltalk_sim.runs.secrets import secrets_of, without_secrets
from tooltalk_sim.settings.commands import ScoreSettings
from tooltalk_sim.settings.groups import EVERY_SUBSET
from tooltalk_sim.traces.dialogue import Dialogue
from tooltalk_sim.traces.logs import read_logs
from tooltalk_sim.world.spec import ToolSpec


def score_logs(settings: ScoreSettings, observer: Observer) -> Finished:
    source = settings.source
    if settings.scoring == "paper" or settings.max_calls:
        raise InputError(f"{source}: holds recorded dialogues. Drop --scoring paper and --max-calls.")
    with recording() as recorder, read_logs([source]) as logs:
        names = list(dict.fromkeys(_named(logs.dialogues)))
        subset = subset_holding(settings.dataset or built_in_folder(), EVERY_SUBSET, names)
        data, ids, trials = load_data(settings.replace(subset=subset), names), UniqueIds(), Counter[str]()
        written = cache(lambda name: dumps([data.world, data.conversations[name].conversation.model_dump(mode="json")]))
        called = dict[str, ToolSpec]()
        for logged in logs.dialogues:
            if (name := logged.conversation or "") not in data.conversations:
                hint = f"{suggest(name, data.conversations)} If it is in another dataset, give --dataset."
                raise InputError(f"{logged.origin}: unknown conversation '{shorten(name)}'. {hint}")
            loaded = data.conversations[name]
            index = loaded.conversation.turns[0].index
            # The world's schemas come first here, since a call and its reference must be spelt alike.
            offer = LoggedTools(loaded.starts[index]).of(logged, only_the_worlds=True)
            called |= {call.name: offer.specs[call.name] for call in logged.calls if call.name in offer.specs}
            # A password that the dataset holds is a made-up one, and a call must still match it.
            secrets = {secret for secret in secrets_of(logged, offer.specs) if secret not in written(name)}
            dialogue = without_secrets(checked(logged, offer), secrets)
            trials[name] += 1
            attempt = Attempt(id=ids.take(dialogue.id, name), conversation=name, trial=trials[name])
            *entries, last = entries_of(attempt.id, index, dialogue.turns)
            if error := dialogue.turns[-1].error:
                last = last.replace(end=End(how="unmeasured", fault="not_played", message=f"It broke off: {error}"))
            if any(call.ok and call.result is None for step in dialogue.turns[-1].steps[-1:] for call in step.calls):
                last = last.replace(end=End(how="unmeasured", fault="not_played", message=_NO_RESULT))
            if any(call.arguments is None for call in dialogue.calls):
                last = last.replace(end=End(how="unmeasured", fault="not_played", message=_NO_ARGUMENTS))
            head = head_of(dialogue).replace(keeps_to_script=_keeps_to_script(dialogue, loaded.conversation))
            recorder.add(attempt, head, [*entries, last])
        snapshot = data.snapshot(recorder.attempts)
        others = {name: spec for name, spec in called.items() if name not in snapshot.tools}
        snapshot = snapshot.replace(tools=snapshot.tools | others, logs=recorder.facts(logs.unread))
        recorded = {"model": source.resolve().stem, "subset": subset, "mode": "recorded"}
        recorded |= recorded_scoring(settings, snapshot)
        conditions = recorded_paths(settings) | {"source": str(source)}
        with claimed(settings, "score", recorded, conditions, snapshot) as folder:
            return recorder.graded(folder, settings, observer)


_NO_RESULT = "The log ends before the result of a call. Log the dialogue to its end."
_NO_ARGUMENTS = "The log lacks the arguments of a call. Turn on the capture of content."


def _named(dialogues: Iterable[Dialogue]) -> Iterator[str]:
    for dialogue in dialogues:
        if not dialogue.conversation:
            fix = "Name the one to score it against, or check it without one: tooltalk-sim review FILE"
            raise InputError(f"{dialogue.origin}: has no `conversation`. {fix}")
        yield dialogue.conversation


def _keeps_to_script(dialogue: Dialogue, conversation: Conversation) -> bool:
    """A message may have the time before it, as it does when we play."""
    pairs = zip(dialogue.turns, conversation.turns, strict=False)
    return len(dialogue.turns) == len(conversation.turns) and all(
        logged.question.casefold().split()[-len(words) :] == words
        for logged, turn in pairs
        if (words := turn.user.casefold().split())
    )
