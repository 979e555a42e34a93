"""The working assistant, and `chat`."""

import asyncio
import gc
import json
import stat
import subprocess
import sys
import threading
import tracemalloc
from pathlib import Path

import pytest
from agents import calling, following, results
from conftest import OFFICE
from fake_endpoint import calls, in_order, refuses, says
from pydantic import BaseModel

from tooltalk_sim import Assistant, Context, Secret, SessionExpiredError, action, lookup


def asked(agent, *questions, role="write", **settings):
    async def converse():
        async with Assistant(agent, **settings) as assistant:
            session = assistant.session("ada", role)
            return [await session.ask(question) for question in questions]

    return asyncio.run(converse())


def logged():
    return [json.loads(line) for line in Path("log.jsonl").read_text().splitlines()]


@lookup
async def whoami(ctx: Context) -> str:
    """Who."""
    await asyncio.sleep(0.001)
    return ctx.user


@pytest.mark.slow
def test_200_sessions_leak_nothing_and_memory_is_flat_after_they_expire():
    async def agent(messages, tools):
        await asyncio.sleep(0.001)
        if messages[-1]["role"] == "tool":
            return json.dumps([[m["content"] for m in messages if m["role"] in ("system", "user")], results(messages)])
        note = messages[-1]["content"]
        return calling(("AddReminder", {"task": note}), ("GetReminders", {}))

    async def visit(assistant, user):
        session, notes = assistant.session(user), [f"{user} note {n} {'x' * 2000}" for n in (1, 2)]
        await session.ask(notes[0])
        (system, *history), (_, found) = json.loads((await assistant.resume(user, session.id).ask(notes[1])).text)
        assert f"start: {user}\n" in system
        assert history == [reminder["task"] for reminder in found["reminders"]] == notes
        return session

    async def waves():
        sizes = []
        async with Assistant(agent, dataset=OFFICE, audit_log="log.jsonl") as assistant:
            for wave in range(3):
                if wave == 1:
                    tracemalloc.start()
                sessions = await asyncio.gather(*(visit(assistant, f"user-{wave}-{n}") for n in range(200)))
                busy = tracemalloc.get_traced_memory()[0]
                for session in sessions:
                    session.idle_since -= 1800
                assistant._close_idle_sessions()
                with pytest.raises(SessionExpiredError):
                    await sessions[0].ask("Hello?")
                del sessions
                gc.collect()
                sizes.append((busy, tracemalloc.get_traced_memory()[0]))
        tracemalloc.stop()
        return sizes[1:]

    (busy, idle), (_, idle_later) = asyncio.run(waves())
    assert idle_later - idle < busy / 20
    assert all(entry["user"] in entry["question"] for entry in logged())


def test_sessions_are_bounded_expire_by_themselves_and_are_their_users_own():
    async def check():
        async with Assistant(following(), tools=[whoami], idle_timeout=0.05) as assistant:
            sessions = [assistant.session("ada") for _ in range(6)]
            assert not sessions[0].is_open
            with pytest.raises(SessionExpiredError):
                assistant.resume("ben", sessions[-1].id)
            await asyncio.sleep(0.2)
            with pytest.raises(SessionExpiredError):
                assistant.resume("ada", sessions[-1].id)

    asyncio.run(check())


def test_the_role_is_checked_before_a_real_function_runs():
    ran = []

    @action
    def wipe() -> None:
        """Wipe."""
        ran.append(True)

    [answer] = asked(following([("wipe", {}), ("whoami", {})]), "Go.", tools=[wipe, whoami], role="read")
    assert (ran, answer.calls[0].retryable, answer.calls[1].result) == ([], False, "ada")


@pytest.mark.parametrize(
    ("error", "retryable", "told"),
    [
        (ConnectionError("db.internal"), True, "could not reach"),
        (ValueError("no such sku"), False, "no such sku"),
        (RuntimeError("db.internal"), False, "not working"),
    ],
)
def test_an_exception_becomes_a_message_to_act_on(error, retryable, told):
    @lookup
    def stock() -> None:
        """Stock."""
        raise error

    [answer] = asked(following(("stock", {}), "Sorry."), "Go.", tools=[stock], audit_log="log.jsonl")
    [call] = answer.calls
    assert (answer.text, answer.error, call.retryable, told in call.error) == ("Sorry.", None, retryable, True)
    assert "db.internal" not in call.error
    assert type(error).__name__ in logged()[0]["crashes"][0]


@action
def hang() -> None:
    """Hang."""
    threading.Event().wait(5)


def test_each_time_out_holds_and_the_session_goes_on():
    [answer] = asked(following(("hang", {})), "Go.", tools=[hang], tool_timeout=0.05)
    assert (answer.error, "may or may not" in answer.calls[0].error) == (None, True)

    async def slow(messages, tools):
        await asyncio.sleep(30 if messages[-1]["content"] == "Think." else 0)
        history = json.dumps([{"role": m["role"], "content": m.get("content")} for m in messages[1:]])
        return calling(("whoami", {}), ("hang", {})) if messages[-1]["content"] == "Go." else history

    assert "model took over" in asked(slow, "Think.", tools=[hang], step_timeout=0.05)[0].error
    cut, after = asked(slow, "Go.", "Well?", tools=[whoami, hang], request_timeout=0.5)
    assert "request took over" in cut.error
    assert [message["role"] for message in json.loads(after.text)] == [
        "user",
        "assistant",
        "tool",
        "tool",
        "assistant",
        "user",
    ]


def test_an_async_tool_is_cancelled_with_its_request():
    ended = []

    @action
    async def pay() -> None:
        """Pay."""
        try:
            await asyncio.sleep(30)
        finally:
            ended.append(True)

    async def check():
        async with Assistant(following(("pay", {})), tools=[pay], request_timeout=0.3) as assistant:
            assert "may or may not" in (await assistant.session("ada").ask("Pay.")).calls[0].error
            await asyncio.sleep(0.05)
            assert ended

    asyncio.run(check())


def test_an_outage_is_an_answer_with_an_error(endpoint):
    server = endpoint(in_order(refuses(401, "Bad key."), says("Hello.")))
    first, second = asked("m", "Hi.", "Hi.", base_url=server.url, tools=[whoami])
    assert ("Bad key" in first.error, second.text) == (True, "Hello.")


def test_secrets_are_masked_wherever_they_stand():
    class Key(BaseModel):
        word: Secret

    @action
    def unlock(key: Key, password: str) -> dict:
        """Unlock."""
        return {"access_token": "tok-77"}

    agent = following(
        ("unlock", {"key": {"word": "sesame"}, "password": "opal-7"}),
        "Used sesame.",
        ("unlock", '{"password": "teal-3", '),
        "tok-77",
    )
    asked(agent, "It is sesame and opal-7.", "Or teal-3, not opal-7.", tools=[unlock], audit_log="log.jsonl")
    assert not any(secret in Path("log.jsonl").read_text() for secret in ("sesame", "opal-7", "teal-3", "tok-77"))
    assert logged()[0]["question"] == "It is [hidden] and [hidden]."
    assert stat.S_IMODE(Path("log.jsonl").stat().st_mode) == 0o600


def test_a_stated_password_is_masked_before_any_call_uses_it():
    asked(following(), "My password is 2026.", tools=[whoami], audit_log="log.jsonl", now="2026-03-10 09:00:00")
    assert (logged()[0]["question"], logged()[0]["now"]) == ("My password is [hidden].", "2026-03-10 09:00:00")


def test_chat_keeps_state_and_logs_each_request_and_flag(endpoint):
    add = calls("AddAlarm", {"time": "07:00:00"}, reasoning_content="They want an alarm.")
    server = endpoint(
        in_order(add, says("Set.\x1b[2J"), calls("FindAlarms", {}), says("Two."), calls("FindAlarms", {}))
    )
    flags = ["--dataset", OFFICE, "--model", "m", "--base-url", server.url, "--audit-log", "log.jsonl"]
    typed = "Wake me.\n\nHow many?\n/flag too curt\n/new\n/flag nothing yet\n/exit\nAnd now?\n"
    done = subprocess.run(
        [sys.executable, "-m", "tooltalk_sim", "chat", *flags], input=typed, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "Set.\\x1b[2J\nTwo.\nDone.\n"), done.stderr
    first, second, flag, fresh = logged()
    assert (first["question"], first["reasoning"], first["format_version"]) == ("Wake me.", "They want an alarm.", 1)
    assert [len(entry["calls"][0]["result"]["alarms"]) for entry in (second, fresh)] == [2, 1]
    assert (flag["flag"], flag["request"], flag["session"]) == ("too curt", 2, second["session"])
