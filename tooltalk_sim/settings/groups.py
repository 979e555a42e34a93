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
DEFAULT_MAX_CALLS = 25
COUNT, SECONDS = number(int, 1), number(float, 0.001)


class Configurable(Settings):
    config: Path | None = setting(None, "FILE", "flags from a TOML file; the command line wins", path)


class DataSource(Settings):
    title = "conversations"
    dataset: Path | None = setting(None, "DIR", "your conversations and world, or ToolTalk's data folder", path)
    plugins: Sequence[Path] = setting((), "PATH", "a file or folder of your tools", path, repeated=True)
    tool_timeout: float = setting(30, "SECONDS", "for one call of your tools", SECONDS)
    touches_nothing: bool = False
    """The command promises to leave real data alone, so a plugin's action that could reach some is not run."""


class RealCalls(Settings):
    title = "a back end with no sandbox"
    real_calls: Literal["lookups", "all"] | None = setting(
        None, None, "make these calls on its real data", choices=("lookups", "all")
    )


class Selection(DataSource):
    title = DataSource.title
    database: Path | None = setting(None, None, None, path)
    subset: str | None = setting(
        None, "NAME", "easy, hard, hazards, all (those three), expert or chinese (default: hard; all with --dataset)"
    )
    conversation: Sequence[str] = setting((), "NAME", "only this one", repeated=True)
    limit: int | None = setting(None, "N", "only the first N", COUNT)
    level: int | None = setting(None, "N", "of the expert subset, 1 to 5 (default: a mix)", number(int, 1, 5))
    variants: int | None = setting(None, "N", "add N fresh variants of each one", number(int, 1, 1000))
    variant_seed: int = setting(0, "N", "chooses the variants, or the expert conversations", number(int))
    stress: Literal["faults", "injection"] | None = setting(
        None, None, "add a passing fault, or a planted instruction, to each turn", choices=("faults", "injection")
    )
    stress_seed: int = setting(0, "N", "chooses the faults or instructions", number(int))
    tools: str = setting("all", None, "offer its own tools, their plugins', or all", choices=("used", "plugins", "all"))

    @property
    def effective_subset(self) -> str:
        return (self.subset or (EVERY_SUBSET if self.dataset or self.conversation else "hard")).casefold()

    @property
    def is_generated(self) -> bool:
        return self.effective_subset == EXPERT and not self.dataset


class WorldSettings(DataSource, RealCalls):
    title = "the world (by default, with the first conversation's user and clock)"
    conversation: str | None = setting(None, "NAME", "start from this conversation's world")
    user: str | None = setting(None, "NAME", "who is signed in")
    role: Literal["read", "write", "admin"] | None = setting(None, None, "", choices=("read", "write", "admin"))
    now: datetime | None = setting(None, "TIME", "the simulated clock", values.timestamp)


class PromptSettings(Settings):
    title = "what the model is given"
    system_prompt: str | None = setting(None, "TEXT", "replaces our instructions; the place, time and user follow it")
    tool_docs: Path | None = setting(None, "FILE", "other descriptions and names for tools, in YAML", path)
    no_tool_docs: bool = switch("blank the descriptions of tools and arguments", alias="disable_documentation")
    max_calls: int = setting(DEFAULT_MAX_CALLS, "N", "calls allowed in a turn", COUNT)


class Connection(Settings):
    title = "the endpoint"
    base_url: str | None = setting(None, "URL", "the endpoint (default: OPENAI_BASE_URL or the like, or the vendor)")
    api_key_env: str | None = setting(None, "VARIABLE", "holds the key (default: OPENAI_API_KEY or the like)")
    api_key_file: Path | None = setting(None, None, None, path, flag="api_key")
    header: Sequence[tuple[str, str]] = setting((), "'NAME: VALUE'", "sent each time", values.header, repeated=True)
    may_borrow_key: bool = True
    """Whether the key in the vendor's own variable may go to another host."""
    client: object = None
    """A user's client from the `openai` package, which stands for all the above."""


class RequestSettings(Settings):
    title = "the model and its requests (nothing is sent unless it is set)"
    model: str = setting(LOCAL, "NAME", "an endpoint's model; local, reference, silent, python:MODULE:NAME, agent:URL")
    api: str = setting("chat", "NAME", "chat, responses, anthropic or gemini")
    stream: bool = switch("ask for streamed replies")
    temperature: float | None = setting(None, "T", "", number(float, 0))
    top_p: float | None = setting(None, "P", "", number(float, 0, 1))
    max_tokens: int | None = setting(None, "N", "", COUNT)
    seed: int | None = setting(None, "N", "", number(int))
    extra_body: Json = setting({}, "JSON", "more fields for each request; null drops one", values.json_object)
    reasoning_placeholder: str | None = setting(None, "TEXT", "reasoning_content for messages that have none")
    tool_format: str = setting("native", None, "prompt is for models without calls", choices=("native", "prompt"))
    history_ids: str = setting("plain", None, "kimi writes call ids as functions.NAME:N", choices=("plain", "kimi"))
    tool_result_names: bool = switch("put the tool's name on each result")


class Limits(Settings):
    title = "limits"
    concurrency: int = setting(16, "N", "requests in flight at most", number(int, 1, 10_000))
    max_rpm: float | None = setting(None, "N", "requests a minute at most", number(float, 0.01))
    request_timeout: float = setting(300, "SECONDS", "for one request", SECONDS)
    turn_timeout: float = setting(1800, "SECONDS", "for one turn", SECONDS)
    retries: int = setting(6, "N", "for each request", number(int, 0))
    token_budget: int | None = setting(None, "N", "stop when the run has used this many", COUNT)
    max_cost: float | None = setting(None, "DOLLARS", "stop when the run has cost this much", number(float, 0.0001))


class ModelSettings(RequestSettings, Connection, Limits):
    title = Limits.title
    price: Json | None = setting(
        None, "IN,OUT[,CACHED]", "of a million tokens (default: the list price)", values.prices
    )
    function: Callable[..., Any] | None = None
    """A user's agent, where it is given as itself and not by name."""
    tools_port: int | None = None
    """Where a deployed agent's tools are served, if not on any free port."""
    on_callers_loop: bool = False
    """A user's coroutines run on the loop that awaits us, because it is their program's and holds their clients."""


class ScoringSettings(Settings):
    title = "scoring"
    scoring: str = setting("strict", None, "ours, or ToolTalk's own", choices=("strict", "paper"))
    as_published: bool = switch("ToolTalk's data without our corrections and facts")
    judge_model: str | None = setting(
        None, "NAME", "a model to read texts and replies: nli, nli:REPO, or an endpoint's"
    )
    judge_api: str | None = setting(None, "NAME", "its API, as for --api")
    judge_base_url: str | None = setting(None, "URL", "its endpoint (default: that of --model, or the vendor)")
    judge_api_key_env: str | None = setting(None, "VARIABLE", "the variable that holds its key")
    judge_price: Json | None = setting(None, "IN,OUT[,CACHED]", "its --price", values.prices)

    @property
    def scores_as_published(self) -> bool:
        return self.scoring == "paper" or self.as_published


class CiSettings(Settings):
    title = "CI"
    fail_under: Sequence[tuple[str, float]] = setting(
        (), "METRIC=VALUE", "exit 1 if the metric is under the value", values.threshold, repeated=True
    )
    fail_over: Sequence[tuple[str, float]] = setting(
        (), "METRIC=VALUE", "exit 1 if the metric is over the value", values.threshold, repeated=True
    )
    stop_early: bool = switch("play in a random order, and stop once the gates are settled")
    order_seed: int = setting(0, "N", "chooses that order", number(int, 0))
    junit: Path | None = setting(None, "FILE", "also write the results as JUnit XML", output_path)
    csv: Path | None = setting(None, "FILE", "also write the results as CSV", output_path)


class Destination(Configurable):
    title = "the run"
    out: Path | None = setting(None, "DIR", "its folder (default: one under runs/)", path, alias="output_dir")
    reset: bool = switch("discard the run in that folder, and start afresh")
    fresh: bool = False
    """Without `out`, never find an earlier run again."""
