"""The settings of each command. A class's docstring is the command's line in `--help`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.base import Settings, setting, switch
from tooltalk_sim.settings.groups import (
    COUNT,
    DEFAULT_MAX_CALLS,
    EVERY_SUBSET,
    SECONDS,
    CiSettings,
    Configurable,
    Connection,
    DataSource,
    Destination,
    Limits,
    ModelSettings,
    PromptSettings,
    RealCalls,
    ScoringSettings,
    Selection,
    WorldSettings,
)
from tooltalk_sim.settings.values import json_object, number, output_path, path, prices

_TOOLTALK_API_MODES = {"exact": "used", "suite": "plugins", "all": "all"}
_OF_PLAY = ("stress", "stress_seed", "tools")
_OF_EARLY_STOP = ("stop_early", "order_seed")


class EvaluateSettings(Selection, RealCalls, PromptSettings, ModelSettings, ScoringSettings, CiSettings, Destination):
    """Play conversations against a model, and score them."""

    title = "how to play"
    trials: int = setting(1, "K", "attempts at each conversation", number(int, 1, 10_000))
    mode: str = setting("replay", None, "live keeps the agent's own history and world", choices=("replay", "live"))
    user_model: str | None = setting(None, "NAME", "in live play, a model to play the user")
    user_api: str | None = setting(None, "NAME", "its API, as for --api")
    user_base_url: str | None = setting(None, "URL", "its endpoint (default: that of --model, or the vendor)")
    user_api_key_env: str | None = setting(None, "VARIABLE", "the variable that holds its key")
    user_price: Json | None = setting(None, "IN,OUT[,CACHED]", "its --price", prices)
    against: Path | None = setting(None, "RUN", "in live play, a replayed run to give the gap from", path)
    ray: str | None = setting(None, "ADDRESS", "play on this Ray cluster, such as auto or HOST:PORT")
    tools_port: int | None = setting(
        None, "PORT", "for an agent:URL with a fixed tool address; plays one turn at a time", number(int, 1, 65_535)
    )
    dry_run: bool = switch("estimate requests and tokens; send and write nothing")
    api_mode: str | None = setting(None, None, None, choices=_TOOLTALK_API_MODES, flag="api_mode")
    modes: Sequence[str] = setting(("predict",), None, None, choices=("predict", "evaluate", "validate"), repeated=True)

    def checked(self) -> Self:
        if self.mode == "replay" and (self.user_model or self.against):
            raise InputError("--user-model and --against are for live play. Add --mode live.")
        if self.mode == "live" and (self.scoring == "paper" or self.stress == "injection"):
            raise InputError("--scoring paper and --stress injection go turn by turn. Drop them, or --mode live.")
        if "evaluate" in self.modes and "predict" not in self.modes:
            raise InputError("To score saved predictions, run: tooltalk-sim score FOLDER --dataset DIR")
        tools = vars(self).get("tools", _TOOLTALK_API_MODES[self.api_mode or "all"])
        dry_run = self.dry_run or "predict" not in self.modes
        return self.replace(tools=tools, dry_run=dry_run, tool_timeout=min(self.tool_timeout, self.turn_timeout))


class DecideSettings(ModelSettings, CiSettings, Destination):
    """Test single-turn decisions: should it call a tool, and do the arguments fit the schema?"""

    title = "rows"
    source: Path | None = setting(None, "FILE", "JSON Lines, or a folder (default: ours)", path, positional="?")
    subset: str = setting(EVERY_SUBSET, "NAME", "one file of the folder")
    row: Sequence[str] = setting((), "NAME", "only this one", repeated=True)
    limit: int | None = setting(None, "N", "only the first N", COUNT)
    against: Path | None = setting(None, "RUN", "label by this run, or by K2 Vendor Verifier's results", path)


class ScoreSettings(Selection, ScoringSettings, CiSettings, Destination):
    """Score predictions or recorded dialogues, or a saved run again, with no model."""

    without = (*_OF_PLAY, "subset", "conversation", "limit", "level", "variants", "variant_seed", *_OF_EARLY_STOP)
    source: Path = setting(
        None, "FILE_OR_RUN", "predictions, logs, a run, or ToolTalk's output", path, positional="one"
    )
    max_calls: int | None = setting(None, "N", f"calls allowed in a turn (default: {DEFAULT_MAX_CALLS})", COUNT)


class ReviewSettings(DataSource, CiSettings, Destination):
    """Find invalid calls, loops, false claims and made-up values in logs, with no reference and no model."""

    without = _OF_EARLY_STOP
    logs: Sequence[Path] = setting((), "LOG", "a log, or a folder of logs", path, repeated=True, positional="*")


class McpSettings(DataSource, Destination):
    """Serve one turn's tools to an MCP client on stdio, and keep its calls."""

    title = "the turn"
    name: str = setting(None, "CONVERSATION", "", positional="one")
    turn: int | None = setting(None, "INDEX", "the assistant's turn (default: the first with no reply)", number(int))
    id: str | None = setting(None, "ID", "the attempt's id (default: the conversation's name)")
    predictions: Path | None = setting(None, "FILE", "add the calls to this file, in place of a run", output_path)


class InspectSettings(Settings):
    """List a run's failures, or explain one conversation turn by turn."""

    run: Path = setting(None, "RUN", "a run folder", path, positional="one")
    name: str | None = setting(None, "NAME", "a conversation, or an attempt's id", positional="?")
    json: bool = switch("print the results as one JSON array")
    outcome: Sequence[str] = setting(
        ("failed", "unmeasured"), None, "to list", choices=("passed", "failed", "unmeasured", "all"), repeated=True
    )
    cause: Sequence[str] = setting((), "CAUSE", "such as premature_call or incorrect_invocation", repeated=True)
    tool: Sequence[str] = setting((), "TOOL", "a tool that a failure is about", repeated=True)
    tag: Sequence[str] = setting((), "TAG", "a tag of the conversation", repeated=True)


class ReportSettings(Settings):
    """Write a saved run's HTML report again, or export it as JUnit XML or CSV."""

    runs: Sequence[Path] = setting((), "RUN", "run folders", path, repeated=True, positional="+")
    format: str | None = setting(None, None, "default: by the ending of --out", choices=("html", "junit", "csv"))
    out: Path | None = setting(None, "FILE", "one file for all the runs (default: one in each run's folder)", path)


class CompareSettings(Settings):
    """Compare runs on the conversations that all of them measured: is one really better?"""

    base: Path = setting(None, "BASE", "the run to compare with", path, positional="one")
    others: Sequence[Path] = setting((), "OTHER", "", path, repeated=True, positional="+")
    format: str | None = setting(
        None, None, "default: by the ending of --out", choices=("terminal", "markdown", "json", "html")
    )
    out: Path | None = setting(None, "FILE", "write the comparison here, as well as showing it", path)
    fail_on_regression: bool = switch("exit 1 if a run is significantly worse than BASE")


class ShrinkSettings(DataSource, RealCalls, Connection, Limits):
    """Cut a failure to the fewest turns, tools, records and instructions that still show it, and say what mattered."""

    title = "the failure (the model, the data and the limits are the run's, unless you give them)"
    run: Path = setting(None, "RUN", "a run of evaluate", path, positional="one")
    name: str = setting(None, "NAME", "a conversation that failed, or an attempt's id", positional="one")
    out: Path | None = setting(None, "DIR", "for the smaller dataset (default: shrunk/NAME)", path)
    max_requests: int = setting(2000, "N", "to the tested model, retries aside", COUNT)
    reset: bool = switch("discard the attempts in that folder, and start afresh")
    extra_body: Json | None = setting(None, "JSON", "the run's, if it held a key", json_object)
    judge_api_key_env: str | None = setting(None, "VARIABLE", "holds the judge's key")
    user_api_key_env: str | None = setting(None, "VARIABLE", "holds the simulated user's key")


class InitSettings(Settings):
    """Look at your functions, MCP server or OpenAPI document, and write a world and a first conversation for them."""

    source: str = setting(None, "SOURCE", "a .py file, MODULE:NAME, a document, a command or a URL", positional="one")
    start: str | None = setting(None, "COMMAND", "what runs your HTTP server on $PORT")
    seed: Sequence[Path] = setting(
        (), "FILE", "SQL or a SQLite file to start from (default: *.sql)", path, repeated=True
    )
    database_variable: str | None = setting(None, "NAME", "the variable that names your SQLite database")
    out: Path = setting(Path("evals"), "DIR", "the dataset's folder", path)


class NewPluginSettings(Settings):
    """Write a working plugin, with its data, a conversation and a test."""

    name: str = setting(None, "NAME", "such as shop", positional="one")
    out: Path | None = setting(None, "DIR", "default: a folder of that name", path)


class ToolsSettings(DataSource):
    """List the tools, or show their schemas as a model gets them."""

    without = ("tool_timeout",)
    name: str | None = setting(None, "NAME", "a tool or a plugin, to show its schemas", positional="?")
    json: bool = switch("print the schemas, in the Chat Completions format")


class CallSettings(WorldSettings):
    """Run one call through the dispatcher, with no model, and print what a model would see."""

    name: str = setting(None, "NAME", "the tool", positional="one")
    arguments: str = setting("{}", "JSON", "its arguments", positional="?")


class ChatSettings(WorldSettings, PromptSettings, ModelSettings, Configurable):
    """Talk to a model that has your tools. /save NAME keeps the chat as a test; /flag NOTE marks a wrong answer."""

    title, without = "the assistant", {*Limits.declared(), "price"} - {"request_timeout"}
    audit_log: Path | None = setting(None, "FILE", "append each request to this file, secrets masked", output_path)
    step_timeout: float = setting(30, "SECONDS", "for one answer of the model", SECONDS)
    tool_timeout: float = setting(10, "SECONDS", "for one call", SECONDS)
    request_timeout: float = setting(90, "SECONDS", "for all of one question", SECONDS)
    idle_timeout: float = setting(1800, "SECONDS", "after which a session ends", SECONDS)
    max_sessions: int = setting(5, "N", None, COUNT)


class HarvestSettings(DataSource, Configurable):
    """Turn the logged turns that went wrong into tests: draft conversations, or decision rows."""

    logs: Sequence[Path] = setting((), "LOG", "a log, or a folder of logs", path, repeated=True, positional="*")
    out: Path | None = setting(None, "PATH", "a folder, or a .jsonl of rows (default: DATASET/drafts)", output_path)
    every_turn: bool = switch("every turn, not only those that went wrong", flag="all")


class GenerateSettings(DataSource, ModelSettings, Configurable):
    """Have a model draft conversations for the least covered tools."""

    without = ("tool_format", "history_ids", "tool_result_names")
    names: Sequence[str] = setting((), "PLUGIN", "to write for (default: yours)", repeated=True, positional="*")
    count: int = setting(10, "N", "drafts to try", number(int, 1, 10_000))
    repairs: int = setting(2, "N", "times that a draft gets its errors back", number(int, 0, 20))
    out: Path | None = setting(None, "DIR", "where drafts go (default: DATASET/drafts)", output_path)


class CheckSettings(DataSource, Configurable):
    """Find mistakes in conversations and tools, before any model is asked. Errors exit with 1, warnings with 0."""

    subset: str | None = setting(None, "NAME", "only this folder of the dataset")
    conversation: Sequence[str] = setting((), "NAME", "only this one", repeated=True)
    tool_docs: Path | None = setting(None, "FILE", "check the tools with these descriptions", path)
    json: bool = switch("print the problems as JSON")
    schema: bool = switch("print a JSON Schema of conversation files for editors; check nothing")
    touches_nothing = True


class AuditSettings(Selection, ScoringSettings, Destination):
    """Measure the scorer's own error on a dataset, and find references that are too loose or too strict."""

    without = (*_OF_PLAY, "database")
    subset: str | None = setting(EVERY_SUBSET, "NAME", "easy, hard, hazards or all")
    seed: int = setting(0, "N", "chooses the changes", number(int))
    labelled: str | None = setting(None, "FILE", "measure on labelled attempts instead: yours, or builtin")


COMMANDS: dict[str, dict[str, type[Settings]]] = {
    "test a model or an agent": {
        "evaluate": EvaluateSettings,
        "decide": DecideSettings,
        "score": ScoreSettings,
        "review": ReviewSettings,
        "mcp": McpSettings,
    },
    "read results": {
        "inspect": InspectSettings,
        "report": ReportSettings,
        "compare": CompareSettings,
        "shrink": ShrinkSettings,
    },
    "write tools": {
        "init": InitSettings,
        "new-plugin": NewPluginSettings,
        "tools": ToolsSettings,
        "call": CallSettings,
        "chat": ChatSettings,
    },
    "write conversations": {
        "harvest": HarvestSettings,
        "generate": GenerateSettings,
        "check": CheckSettings,
        "audit": AuditSettings,
    },
}
