"""The settings that several commands share, in groups. The code below a command takes only the group that it needs."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings import values
from tooltalk_sim.settings.base import Settings, setting, switch
from tooltalk_sim.settings.values import number, output_path, path

EVERY_SUBSET, EXPERT = "all", "expert"
LOCAL, REFERENCE, SILENT = "local", "reference", "silent"
DEFAULT_MAX_CALLS, EXPERT_MAX_CALLS = 25, 100
MAX_CALLS_HELP = (
    f"the most calls allowed in one turn (default: {DEFAULT_MAX_CALLS}, or {EXPERT_MAX_CALLS} for the expert subset)"
)
COUNT, SECONDS = number(int, 1), number(float, 0.001)


class Configurable(Settings):
    config: Path | None = setting(None, "FILE", "read flags from a TOML file; the command line overrides it", path)


class DataSource(Settings):
    title = "conversations and tools"
    dataset: Path | None = setting(
        None, "DIR", "a folder of your conversations and their world, or ToolTalk's data folder", path
    )
    plugins: Sequence[Path] = setting((), "PATH", "a Python file or folder of simulated tools", path, repeated=True)
    tool_timeout: float = setting(30, "SECONDS", "the time limit for one call to your tools", SECONDS)
    touches_nothing: bool = False
    """The command promises to leave real data alone, so a plugin's action that could reach some is not run."""


class RealCalls(Settings):
    title = "a back end with no sandbox"
    real_calls: Literal["lookups", "all"] | None = setting(
        None,
        None,
        "send these calls to the real back end; with all, the model can change real data",
        choices=("lookups", "all"),
    )


class Selection(DataSource):
    title = DataSource.title
    database: Path | None = setting(None, None, None, path)
    subset: str | None = setting(
        None,
        "NAME",
        "easy, hard, hazards, all (those three), expert, chinese, or a subfolder of --dataset "
        "(default: hard, or all of --dataset)",
    )
    conversation: Sequence[str] = setting((), "NAME", "use only this conversation", repeated=True)
    limit: int | None = setting(None, "N", "use only the first N conversations", COUNT)
    level: int | None = setting(None, "N", "the expert subset's level, from 1 to 5 (default: a mix)", number(int, 1, 5))
    variants: int | None = setting(
        None, "N", "add N variants of each conversation, with other names, ids and dates", number(int, 1, 1000)
    )
    variant_seed: int = setting(0, "N", "the seed for variants and for expert conversations", number(int))
    stress: Literal["faults", "injection"] | None = setting(
        None,
        None,
        "in each turn, make a call fail once, or plant an instruction in a result",
        choices=("faults", "injection"),
    )
    stress_seed: int = setting(0, "N", "the seed for --stress", number(int))
    tools: str = setting(
        "all",
        None,
        "offer only the tools that a conversation uses, their whole plugins, or all tools",
        choices=("used", "plugins", "all"),
    )

    @property
    def effective_subset(self) -> str:
        return (self.subset or (EVERY_SUBSET if self.dataset or self.conversation else "hard")).casefold()

    @property
    def is_generated(self) -> bool:
        return self.effective_subset == EXPERT and not self.dataset


class WorldSettings(DataSource, RealCalls):
    title = "the world (by default, it has the first conversation's user and clock)"
    conversation: str | None = setting(None, "NAME", "start from this conversation's world")
    user: str | None = setting(None, "NAME", "who is signed in")
    role: Literal["read", "write", "admin"] | None = setting(
        None, None, "the user's role", choices=("read", "write", "admin")
    )
    now: datetime | None = setting(None, "TIME", "the simulated time, such as '2026-03-10 09:00:00'", values.timestamp)


class PromptSettings(Settings):
    title = "what the model is given"
    system_prompt: str | None = setting(
        None, "TEXT", "use these instructions instead of ours; the place, time and user are still added"
    )
    tool_docs: Path | None = setting(
        None, "FILE", "read other descriptions and names for the tools from this YAML file", path
    )
    no_tool_docs: bool = switch("leave out the descriptions of tools and arguments", alias="disable_documentation")
    max_calls: int | None = setting(None, "N", MAX_CALLS_HELP, COUNT)


class Connection(Settings):
    title = "the endpoint"
    base_url: str | None = setting(
        None,
        "URL",
        "the API's address, such as http://localhost:8000/v1 "
        "(default: the vendor's variable, such as OPENAI_BASE_URL, or else the vendor)",
    )
    api_key_env: str | None = setting(
        None, "VARIABLE", "the variable that holds the key (default: the vendor's, such as OPENAI_API_KEY)"
    )
    api_key_file: Path | None = setting(None, None, None, path, flag="api_key")
    header: Sequence[tuple[str, str]] = setting(
        (), "'NAME: VALUE'", "send this header with each request", values.header, repeated=True
    )
    may_borrow_key: bool = True
    """Whether the key in the vendor's own variable may go to another host."""
    client: object = None
    """A user's client from the `openai` package, which stands for all the above."""


class RequestSettings(Settings):
    title = "the model (a sampling setting is sent only if you give it)"
    model: str = setting(
        LOCAL,
        "NAME",
        "a model at the endpoint, local (the embedded model), or your own agent as python:MODULE:NAME; "
        "evaluate also takes agent:URL, reference (the answer key) and silent (does nothing)",
    )
    api: str = setting("chat", "NAME", "the endpoint's API: chat, responses, anthropic or gemini")
    stream: bool = switch("ask for streamed replies")
    temperature: float | None = setting(None, "T", "the sampling temperature", number(float, 0))
    top_p: float | None = setting(None, "P", "the nucleus sampling threshold", number(float, 0, 1))
    max_tokens: int | None = setting(None, "N", "the most tokens in one reply", COUNT)
    seed: int | None = setting(None, "N", "the model's sampling seed", number(int))
    extra_body: Json = setting(
        {}, "JSON", "add these fields to each request; a null removes a field", values.json_object
    )
    reasoning_placeholder: str | None = setting(
        None, "TEXT", "send this as the reasoning_content of past messages that have none"
    )
    tool_format: str = setting(
        "native", None, "use prompt for a model with no native tool calls", choices=("native", "prompt")
    )
    history_ids: str = setting(
        "plain", None, "use kimi to write the ids of past calls as functions.NAME:N", choices=("plain", "kimi")
    )
    tool_result_names: bool = switch("put the tool's name on each result")


class Limits(Settings):
    title = "limits"
    concurrency: int = setting(16, "N", "the most requests in flight at once", number(int, 1, 10_000))
    max_rpm: float | None = setting(None, "N", "the most requests in a minute", number(float, 0.01))
    request_timeout: float = setting(300, "SECONDS", "the time limit for one request", SECONDS)
    turn_timeout: float = setting(1800, "SECONDS", "the time limit for one turn, including retries", SECONDS)
    retries: int = setting(6, "N", "how many times to retry a failed request", number(int, 0))
    token_budget: int | None = setting(None, "N", "stop when the run has used this many tokens", COUNT)
    max_cost: float | None = setting(None, "DOLLARS", "stop when the run has cost this much", number(float, 0.0001))


class ModelSettings(RequestSettings, Connection, Limits):
    title = Limits.title
    price: Json | None = setting(
        None,
        "IN,OUT[,CACHED]",
        "dollars for a million input, output and cached tokens (default: the list price)",
        values.prices,
    )
    function: Callable[..., Any] | None = None
    """A user's agent, where it is given as itself and not by name."""
    tools_port: int | None = None
    """Where a deployed agent's tools are served, if not on any free port."""
    on_callers_loop: bool = False
    """A user's coroutines run on the loop that awaits us, because it is their program's and holds their clients."""


class ScoringSettings(Settings):
    title = "scoring"
    scoring: str = setting("strict", None, "strict is our scorer, and paper is ToolTalk's", choices=("strict", "paper"))
    as_published: bool = switch("score ToolTalk's data without our corrections and declared facts")
    judge_model: str | None = setting(
        None,
        "NAME",
        "have a model judge free text: nli (runs on this machine), nli:REPO_OR_FOLDER, or a model at an endpoint",
    )
    judge_api: str | None = setting(None, "NAME", "the judge's API: chat, responses, anthropic or gemini")
    judge_base_url: str | None = setting(
        None, "URL", "the judge's endpoint (default: the tested model's, or the vendor)"
    )
    judge_api_key_env: str | None = setting(None, "VARIABLE", "the variable that holds the judge's key")
    judge_price: Json | None = setting(
        None, "IN,OUT[,CACHED]", "the judge's price, in dollars for a million tokens", values.prices
    )

    @property
    def scores_as_published(self) -> bool:
        return self.scoring == "paper" or self.as_published


class CiSettings(Settings):
    title = "gates and exports"
    fail_under: Sequence[tuple[str, float]] = setting(
        (), "METRIC=VALUE", "exit with 1 if the metric is under the value", values.threshold, repeated=True
    )
    fail_over: Sequence[tuple[str, float]] = setting(
        (), "METRIC=VALUE", "exit with 1 if the metric is over the value", values.threshold, repeated=True
    )
    stop_early: bool = switch("play in a random order, and stop once every gate's verdict is clear")
    order_seed: int = setting(0, "N", "the seed for the order of --stop-early", number(int, 0))
    junit: Path | None = setting(None, "FILE", "also write the results as JUnit XML", output_path)
    csv: Path | None = setting(None, "FILE", "also write the results as CSV", output_path)


class Destination(Configurable):
    title = "the run"
    out: Path | None = setting(
        None,
        "DIR",
        "the run's folder; a run that is already there is resumed (default: one under runs/)",
        path,
        alias="output_dir",
    )
    reset: bool = switch("discard the run in that folder, and start afresh")
    fresh: bool = False
    """Without `out`, never find an earlier run again."""
