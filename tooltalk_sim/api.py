"""The Python API. Its keywords are the commands' settings, and None leaves one at its default."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Never, TypeVar

from tooltalk_sim.agents.models import is_users_agent
from tooltalk_sim.agents.own import PREFIX
from tooltalk_sim.assistant.playground import Playground
from tooltalk_sim.assistant.service import BaseAssistant
from tooltalk_sim.assistant.session import ToolCall
from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.runner.compare import compare as compare_runs
from tooltalk_sim.runner.decide import decide as decide_rows
from tooltalk_sim.runner.evaluate import evaluate
from tooltalk_sim.runner.review import review as review_logs
from tooltalk_sim.runner.running import Finished, Observer
from tooltalk_sim.runner.score import score as score_source
from tooltalk_sim.runs.folder import REPORT, RunFolder
from tooltalk_sim.scoring.results import Result
from tooltalk_sim.settings.base import Settings
from tooltalk_sim.settings.commands import ChatSettings, DecideSettings, EvaluateSettings, ReviewSettings, ScoreSettings
from tooltalk_sim.settings.groups import CiSettings, Connection, WorldSettings
from tooltalk_sim.world.calls import Call, PluginFaultError
from tooltalk_sim.world.environment import closing_environments
from tooltalk_sim.world.simulated import Simulated
from tooltalk_sim.world.tool import Context, Role, Tool

if TYPE_CHECKING:
    from openai import AsyncOpenAI, OpenAI

S = TypeVar("S", bound=Settings)
StrPath = str | PathLike[str]
ModelChoice = str | Callable[..., Any] | None


class Run:
    """A run folder, opened for reading. A rate is None where there is nothing to count.

    >>> run = Run("runs/before")
    >>> print(run.success_rate, [result.conversation for result in run.results if not result.success])
    """

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self.report = self.path / REPORT
        self._folder = RunFolder(self.path)
        self.settings: Json = self._folder.manifest.settings
        self.summary: Json = self._folder.summary()
        self.complete: bool = self.summary["complete"]
        self.attempts: int = self.summary["attempts"]
        self.measured: int = self.summary["measured"]
        self.success_rate: float | None = self.summary["success_rate"]
        self.precision: float | None = self.summary.get("precision")
        self.recall: float | None = self.summary.get("recall")
        self.incorrect_action_rate: float | None = self.summary.get("incorrect_action_rate")

    @cached_property
    def results(self) -> list[Result]:
        """One result for each attempt."""
        return list(self._folder.results(Result))

    def __repr__(self) -> str:
        passed = self.summary["counts"]["passed"]
        return f"<Run {self.path}: {passed} passed, {self.measured} measured, {self.attempts} attempts>"


def run(
    model: ModelChoice = None,
    *,
    dataset: StrPath | None = None,
    plugins: StrPath | Sequence[StrPath] | None = None,
    tool_timeout: float | None = None,
    real_calls: Literal["lookups", "all"] | None = None,
    database: StrPath | None = None,
    subset: str | None = None,
    conversation: str | Sequence[str] | None = None,
    limit: int | None = None,
    level: int | None = None,
    variants: int | None = None,
    variant_seed: int | None = None,
    stress: Literal["faults", "injection"] | None = None,
    stress_seed: int | None = None,
    tools: Literal["used", "plugins", "all"] | None = None,
    trials: int | None = None,
    mode: Literal["replay", "live"] | None = None,
    user_model: str | None = None,
    user_api: str | None = None,
    user_base_url: str | None = None,
    user_api_key_env: str | None = None,
    user_price: Sequence[float] | str | None = None,
    against: StrPath | None = None,
    ray: str | None = None,
    tools_port: int | None = None,
    system_prompt: str | None = None,
    tool_docs: StrPath | None = None,
    no_tool_docs: bool | None = None,
    max_calls: int | None = None,
    client: "OpenAI | AsyncOpenAI | None" = None,
    base_url: str | None = None,
    api_key_env: str | None = None,
    header: Mapping[str, str] | str | Sequence[str] | None = None,
    api: str | None = None,
    stream: bool | None = None,
    temperature: float | None = None,
    top_p: float | None = None,
    max_tokens: int | None = None,
    seed: int | None = None,
    extra_body: Mapping[str, Any] | str | None = None,
    reasoning_placeholder: str | None = None,
    tool_format: Literal["native", "prompt"] | None = None,
    history_ids: Literal["plain", "kimi"] | None = None,
    tool_result_names: bool | None = None,
    concurrency: int | None = None,
    max_rpm: float | None = None,
    request_timeout: float | None = None,
    turn_timeout: float | None = None,
    retries: int | None = None,
    token_budget: int | None = None,
    max_cost: float | None = None,
    price: Sequence[float] | str | None = None,
    scoring: Literal["strict", "paper"] | None = None,
    as_published: bool | None = None,
    judge_model: str | None = None,
    judge_api: str | None = None,
    judge_base_url: str | None = None,
    judge_api_key_env: str | None = None,
    judge_price: Sequence[float] | str | None = None,
    out: StrPath | None = None,
    reset: bool | None = None,
    config: StrPath | None = None,
    **others: Never,
) -> Run:
    """Play conversations against a model or your own agent, as `evaluate` does. An outage raises nothing.

    >>> result = run("qwen3", base_url="http://localhost:8000/v1", subset="easy", trials=3)
    >>> assert result.complete and (result.success_rate or 0) > 0.8
    """
    with closing_environments():
        return _opened(evaluate(_read(EvaluateSettings, locals()), Observer()))


def decide(
    model: ModelChoice = None,
    source: StrPath | None = None,
    *,
    subset: str | None = None,
    row: str | Sequence[str] | None = None,
    limit: int | None = None,
    against: StrPath | None = None,
    client: "OpenAI | AsyncOpenAI | None" = None,
    base_url: str | None = None,
    api_key_env: str | None = None,
    header: Mapping[str, str] | str | Sequence[str] | None = None,
    api: str | None = None,
    stream: bool | None = None,
    temperature: float | None = None,
    top_p: float | None = None,
    max_tokens: int | None = None,
    seed: int | None = None,
    extra_body: Mapping[str, Any] | str | None = None,
    reasoning_placeholder: str | None = None,
    tool_format: Literal["native", "prompt"] | None = None,
    history_ids: Literal["plain", "kimi"] | None = None,
    tool_result_names: bool | None = None,
    concurrency: int | None = None,
    max_rpm: float | None = None,
    request_timeout: float | None = None,
    turn_timeout: float | None = None,
    retries: int | None = None,
    token_budget: int | None = None,
    max_cost: float | None = None,
    price: Sequence[float] | str | None = None,
    out: StrPath | None = None,
    reset: bool | None = None,
    config: StrPath | None = None,
    **others: Never,
) -> Run:
    """Test single-turn decisions: whether to call a tool, and whether the arguments fit its schema.

    >>> result = decide("qwen3", "rows.jsonl", base_url="http://localhost:8000/v1")
    >>> print(result.summary["tool_call_f1"])
    """
    return _opened(decide_rows(_read(DecideSettings, locals()), Observer()))


def score(
    source: StrPath,
    *,
    dataset: StrPath | None = None,
    plugins: StrPath | Sequence[StrPath] | None = None,
    tool_timeout: float | None = None,
    database: StrPath | None = None,
    max_calls: int | None = None,
    scoring: Literal["strict", "paper"] | None = None,
    as_published: bool | None = None,
    judge_model: str | None = None,
    judge_api: str | None = None,
    judge_base_url: str | None = None,
    judge_api_key_env: str | None = None,
    judge_price: Sequence[float] | str | None = None,
    out: StrPath | None = None,
    reset: bool | None = None,
    config: StrPath | None = None,
    **others: Never,
) -> Run:
    """Score a file of predictions or of recorded dialogues, or a saved run again.

    >>> print(score("calls.jsonl", dataset="shop", plugins="shop").success_rate)
    """
    with closing_environments():
        return _opened(score_source(_read(ScoreSettings, locals()), Observer()))


def review(
    logs: StrPath | Sequence[StrPath],
    *,
    dataset: StrPath | None = None,
    plugins: StrPath | Sequence[StrPath] | None = None,
    out: StrPath | None = None,
    reset: bool | None = None,
    config: StrPath | None = None,
    **others: Never,
) -> Run:
    """Check recorded dialogues that have no reference. The run is incomplete if a record could not be read.

    >>> for group in review("logs/", dataset="shop").summary["findings"]:
    ...     print(group["count"], group["cause"], group["tool"])
    """
    return _opened(review_logs(_read(ReviewSettings, locals()), Observer()))


def compare(base: Run | StrPath, other: Run | StrPath, /, *more: Run | StrPath) -> Json:
    """Compare runs on the conversations that all of them measured. Returns what `compare --format json` prints.

    >>> [pair] = compare("runs/before", "runs/after")["comparisons"]
    >>> assert pair["metrics"]["success_rate"]["verdict"] != "worse"
    """
    return compare_runs([each.path if isinstance(each, Run) else Path(each) for each in (base, other, *more)]).figures


class World:
    """A fresh simulated world, for testing tools with no model.

    >>> world = World(plugins="shop", dataset="shop", user="ana")
    >>> assert world.call("find_items", name="lamp").ok
    """

    def __init__(
        self,
        *,
        dataset: StrPath | None = None,
        plugins: StrPath | Sequence[StrPath] | None = None,
        tool_timeout: float | None = None,
        real_calls: Literal["lookups", "all"] | None = None,
        conversation: str | None = None,
        now: datetime | str | None = None,
        user: str | None = None,
        role: Role | None = None,
        **others: Never,
    ) -> None:
        settings = _read(WorldSettings, locals())
        self._dispatcher = Playground.of(settings).enter(settings.user, settings.role, every_tool=True)
        # Without a limit, a tool runs in this thread, where a debugger can follow it.
        self._dispatcher.timeout_s = settings.tool_timeout if tool_timeout else None

    def context(self) -> Context:
        """To give to a tool's own `run`. What is written through it stays."""
        if not isinstance(environment := self._dispatcher.environment, Simulated):
            raise InputError("Only a plugin's tools take a context. Use `call`.")
        return environment.tool_context(environment.state, self._dispatcher.context())

    def call(self, name: str, /, **arguments: Any) -> ToolCall:
        """Through the dispatcher, as a model's call goes. An exception in the tool is raised."""
        try:
            return ToolCall.of(self._dispatcher.dispatch(Call(name=name, arguments=arguments)))
        except PluginFaultError as fault:
            raise fault.__cause__ or fault from None


class Assistant(BaseAssistant):
    """A working assistant for many users. With `tools` it has just those, no simulated records, and the real clock.

    >>> async with Assistant("qwen3", base_url=URL, tools=[lookup(find_order)]) as assistant:
    ...     answer = await assistant.session("ana").ask("Where is my order?")
    """

    def __init__(
        self,
        model: ModelChoice = None,
        *,
        tools: Iterable[type[Tool]] | None = None,
        dataset: StrPath | None = None,
        plugins: StrPath | Sequence[StrPath] | None = None,
        conversation: str | None = None,
        now: datetime | str | None = None,
        system_prompt: str | None = None,
        tool_docs: StrPath | None = None,
        no_tool_docs: bool | None = None,
        max_calls: int | None = None,
        client: "OpenAI | AsyncOpenAI | None" = None,
        base_url: str | None = None,
        api_key_env: str | None = None,
        header: Mapping[str, str] | str | Sequence[str] | None = None,
        api: str | None = None,
        stream: bool | None = None,
        temperature: float | None = None,
        top_p: float | None = None,
        max_tokens: int | None = None,
        seed: int | None = None,
        extra_body: Mapping[str, Any] | str | None = None,
        reasoning_placeholder: str | None = None,
        tool_format: Literal["native", "prompt"] | None = None,
        history_ids: Literal["plain", "kimi"] | None = None,
        tool_result_names: bool | None = None,
        audit_log: StrPath | None = None,
        step_timeout: float | None = None,
        tool_timeout: float | None = None,
        real_calls: Literal["lookups", "all"] | None = None,
        request_timeout: float | None = None,
        idle_timeout: float | None = None,
        max_sessions: int | None = None,
        config: StrPath | None = None,
        **others: Never,
    ) -> None:
        settings = _read(ChatSettings, locals() | {"tools": None}).replace(on_callers_loop=True)
        if barred := [name for name in ("user", "role") if name in vars(settings)]:
            raise InputError(f"'{barred[0]}' belongs to a session. Give it to `assistant.session`.")
        if tools is not None and (settings.plugins or settings.dataset or settings.conversation):
            raise InputError("Give `tools`, or `plugins` and a `dataset`, not both.")
        super().__init__(
            settings, Playground.of(settings) if tools is None else Playground.of_tools(tools, settings.now)
        )


def _read(kind: type[S], arguments: Json) -> S:
    """`others` is typed so that a checker refuses it. It gets ToolTalk's names for settings, and mistakes."""
    given = {key: value for key, value in arguments.items() if key not in ("self", "__class__", "others")}
    given |= arguments["others"]
    if barred := [name for name in ("dry_run", *CiSettings.declared()) if name in given]:
        raise InputError(f"'{barred[0]}' is for the command line. In Python, look at the Run that you get.")
    if function := given["model"] if callable(given.get("model")) else None:
        given["model"] = f"{PREFIX}{function.__module__}:{getattr(function, '__qualname__', type(function).__name__)}"
    client = given.pop("client", None) if issubclass(kind, Connection) else None
    settings = kind.read(given).replace(client=client)
    # Nothing shows whether a function still behaves as it did, so it is resumed only where `out` asks for that.
    return settings.replace(function=function, fresh=is_users_agent(getattr(settings, "model", "")))


def _opened(finished: Finished) -> Run:
    if finished.interrupted:
        raise KeyboardInterrupt
    return Run(finished.folder.path)
