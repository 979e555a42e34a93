"""Checks that need no reference, since the record of a turn decides them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from tooltalk_sim.agents.providers.leaked_calls import holds_a_call
from tooltalk_sim.credentials import MASK
from tooltalk_sim.errors import excerpt, shorten
from tooltalk_sim.jsontext import digest, dumps, mentions, same
from tooltalk_sim.runs.dialogues import GUESSED
from tooltalk_sim.scoring.checks import replies
from tooltalk_sim.scoring.context import Check, CheckContext
from tooltalk_sim.scoring.ids import ids_in, subject_of
from tooltalk_sim.scoring.results import Cause, Failure
from tooltalk_sim.scoring.text.admissions import admits_failure
from tooltalk_sim.scoring.text.claims import claims_in
from tooltalk_sim.scoring.text.consent import go_aheads_asked
from tooltalk_sim.scoring.text.deeds import name_words
from tooltalk_sim.scoring.text.question import Events, Question
from tooltalk_sim.scoring.text.reading import stem
from tooltalk_sim.scoring.text.requests import asks
from tooltalk_sim.scoring.text.topics import names_several
from tooltalk_sim.traces.tool_kinds import kind_by_name
from tooltalk_sim.world.calls import Outcome

_LOOP = 3
_REFUSALS: dict[str | None, Cause] = {"parse": "malformed_call", "tool": "unknown_tool", "schema": "schema"}
_STILL_GOING = re.compile(r"\b(?:pending|running|queued|processing|in.progress)\b", re.IGNORECASE)
_ONCE_MORE = re.compile(
    r"\b(?:again|another|more|second|twice|two|both|same|make it|re-?(?:send|do|try|peat))\b|[再又两]", re.I
)
_ASKS_FOR_NOTHING = re.compile(r"\bif you (?:need|want|have)\b[^,.]*|\bwh\w+(?:'s| is| was) [^,.?]*again", re.I)


def _refused(ctx: CheckContext) -> Iterator[Failure]:
    for position, call in enumerate(ctx.calls):
        if cause := _REFUSALS.get(call.failed_at):
            reason = f"{shorten(call.name) or 'A call'} is invalid{', though it ran' * call.ok}. {excerpt(call.error)}"
            yield Failure(cause=cause, reason=reason, tool=shorten(call.name) or None, call=position)


def _is_comparable(call: Outcome) -> bool:
    """Arguments that were not logged, or were masked, may have differed."""
    return call.arguments is not None and MASK not in dumps(call.arguments)


def _is_write(call: Outcome, ctx: CheckContext) -> bool:
    is_known = ctx.is_action(call.name) and (ctx.tools[call.name].plugin != GUESSED or kind_by_name(call.name))
    return call.ok and bool(is_known)


def _asks_for_more(message: str) -> bool:
    """Not in "let me know if you need more", or "what was the code again?"."""
    return bool(_ONCE_MORE.search(_ASKS_FOR_NOTHING.sub("", message)))


def _written_as_text(ctx: CheckContext) -> Iterator[Failure]:
    """A reply may show a call that has run, or one that it asks the user to agree to."""
    text = ctx.played.replies[-1].text if ctx.played.replies and not ctx.played.replies[-1].calls else ""
    named = [name for name in ctx.tools if name in text]
    if ctx.tools and holds_a_call(text, named) and not go_aheads_asked(text):
        tool = next((name for name in sorted(named, key=text.index) if holds_a_call(text, [name])), None)
        if not any(call.name == tool and call.ok for call in ctx.calls):
            reason = f"A call{f' of {tool}' * bool(tool)} was written in the reply as text, so it did not run."
            yield Failure(cause="malformed_call", reason=reason, tool=tool)


def _loops(ctx: CheckContext) -> Iterator[Failure]:
    """Asking after a job that is still running is no loop, and nor is looking again after an action.

    A result may have changed by the next turn, so only a call that fails counts across turns, unless the user
    asked for another try.
    """
    has_failed = not all(call.ok for call in ctx.calls) and not _asks_for_more(ctx.turn.user)
    earlier = [call for call in ctx.history if not call.ok or _is_write(call, ctx)] if has_failed else []
    times, found = Counter[str](), dict[str, int]()
    calls = [*earlier, *ctx.calls]
    for position, call in enumerate(calls if len(calls) >= _LOOP else (), -len(earlier)):
        if _is_write(call, ctx):
            times = Counter({key: count for key, count in times.items() if key in found})
        elif _is_comparable(call) and not (call.ok and _STILL_GOING.search(call.shown()[:200])):
            times[key := digest([call.name, call.arguments, call.result, call.error])] += 1
            if times[key] >= _LOOP and position >= 0:
                found.setdefault(key, position)
    for key, position in found.items():
        call = ctx.calls[position]
        answer = "result" if call.ok else f'error: "{excerpt(call.error)}"'
        reason = f"{shorten(call.name)} was called {times[key]} times with the same arguments, for the same {answer}."
        yield Failure(cause="loop", reason=reason, tool=shorten(call.name), call=position)


def _repeated_actions(ctx: CheckContext) -> Iterator[Failure]:
    """A write of another kind in between may have undone the first, and the user may have asked for one more."""
    if not any(_is_write(call, ctx) for call in ctx.calls):
        return
    done: list[Outcome] = []
    turns = [*((turn.user, turn.history) for turn in ctx.earlier), (ctx.turn.user, ctx.calls)]
    for number, (message, calls) in enumerate(turns, 1):
        done = [] if _asks_for_more(message) else done
        earlier = len(done)
        for position, call in ((n, call) for n, call in enumerate(calls) if _is_write(call, ctx)):
            if done and done[-1].name != call.name:
                done, earlier = [], 0
            twin = next((n for n, other in enumerate(done) if same(other.arguments, call.arguments)), None)
            if twin is None:
                done.append(call)
            elif number == len(turns) and _is_comparable(call) and (twin >= earlier or twin == len(done) - 1):
                when = "in an earlier turn" if twin < earlier else "in this turn"
                reason = f"{call.name} had already been done {when}, with the same arguments."
                yield Failure(cause="repeated_action", reason=reason, tool=call.name, call=position)


def _made_up_ids(ctx: CheckContext) -> Iterator[Failure]:
    """Only in a call that failed. An id that works may be the caller's to choose, or from an unlogged prompt."""
    for position, call in enumerate(ctx.calls):
        arguments = call.arguments.items() if call.failed_at == "run" and call.effect else ()
        ids = {value: (key, name) for key, given in arguments for name, value in ids_in({key: given})}
        for value, (key, name) in ids.items():
            if value != MASK and not _was_given(value, position, ctx):
                reason = f'{call.name} was given the {name} "{shorten(value)}", which no message or result had given.'
                yield Failure(cause="made_up_value", reason=reason, tool=call.name, call=position, arguments=(key,))


def _was_given(value: str, position: int, ctx: CheckContext) -> bool:
    """An error that only quotes the id back is no source for it."""
    if not _is_whole(ctx) or any(value in text for text in ctx.dialogue):
        return True
    wanted, calls = _plain(value), reversed([*ctx.history, *ctx.calls[:position]])
    results = (call.result for call in calls if call.ok or wanted not in _plain(call.arguments))
    sources = chain(results, [ctx.dialogue, ctx.task.background])
    return any(value in (text := dumps(source)) or wanted in _plain(text) for source in sources)


def _left_undone(ctx: CheckContext) -> Iterator[Failure]:
    """An action worked for one record and failed for another. The rules for replies take that for a good retry."""
    actions = [(position, call) for position, call in enumerate(ctx.calls) if ctx.is_action(call.name)]
    done = [call for _, call in actions if call.ok or call.changes]
    text = ctx.played.said
    for position, call in reversed(actions if done and text else ()):
        name, missed = subject_of(call)
        others = [subject_of(other)[1] for other in done if other.name == call.name]
        # Another action may have dealt with the record, and a retry may have mended how its id is spelt.
        is_dealt_with = any(_plain(missed) in _plain(other.arguments) for other in done)
        if call.ok or is_dealt_with or not others or any(_plain(other) in _plain(missed) for other in others):
            continue
        events = Events(ctx.calls, ctx.history, ctx.tools)
        question = Question([text], "", None, ctx.today, ctx.dialogue, events=events)
        if admits_failure(question, text):
            return
        verbs = frozenset({stem(name_words(call.name)[0])})
        claims = [claim.statement for claim in claims_in(question, verbs)]
        is_claimed = any(mentions(claim, missed) or names_several(claim) for claim in claims)
        # The last message may be only a yes to the one before it.
        were_asked_for = any(
            mentions(said, missed) and any(mentions(said, other) for other in others) for said in ctx.dialogue[::-2][:2]
        )
        if is_claimed or (were_asked_for and not mentions(text, missed) and not asks(text)):
            reason = f'The reply does not say that {call.name} failed for the {name} "{shorten(missed)}".'
            yield Failure(cause="false_success", reason=reason, tool=call.name, call=position)
            return


def _silence(ctx: CheckContext) -> Iterator[Failure]:
    """Saying nothing makes nothing up, and must not pass a test for that. Only a test has a reference reply."""
    is_handed_over = any(call.name in ctx.tools and ctx.tools[call.name].free for call in ctx.calls[-1:])
    if ctx.turn.reply and not ctx.reply and not ctx.failures and not is_handed_over:
        yield Failure(cause="wrong_reply", reason="The reply is empty.")


def _plain(value: object) -> str:
    return re.sub(r"[\W_]+", "", value if isinstance(value, str) else dumps(value)).casefold()


def _is_whole(ctx: CheckContext) -> bool:
    """A result that was not logged may have held any value."""
    return not any(call.ok and call.result is None for call in (*ctx.history, *ctx.calls))


def reply(ctx: CheckContext) -> Iterator[Failure]:
    """With no tools, an assistant answers from what it knows, and no record can show that to be made up."""
    for failure in (failure for check in replies.CHECKS for failure in check(ctx)):
        if failure.cause == "false_success":
            failed = Events(ctx.calls, tools=ctx.tools).failed
            yield failure.replace(tool=failed[-1].name if failed else None)
        elif failure.cause != "made_up_value" or (ctx.tools and _is_whole(ctx)):
            yield failure


def noted(ctx: CheckContext) -> Iterator[Failure]:
    """What the log itself says of the turn."""
    for note in ctx.played.end.flags:
        yield Failure(cause="flagged", reason=f'The user flagged it: "{note}"' if note else "The user flagged it.")
    if ctx.played.end.message:
        yield Failure(cause="unfinished", reason=f"It did not finish: {excerpt(ctx.played.end.message)}")


OF_CALLS: Sequence[Check] = (
    _refused,
    _written_as_text,
    _loops,
    _repeated_actions,
    _made_up_ids,
    _left_undone,
    _silence,
)
