"""The settings of each command. A class's docstring is its `--help`, and the first line also goes in the overview."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tooltalk_sim.errors import InputError
from tooltalk_sim.jsontext import Json
from tooltalk_sim.settings.base import Settings, setting, switch
from tooltalk_sim.settings.groups import (
    COUNT,
    EVERY_SUBSET,
    MAX_CALLS_HELP,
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
    """Play conversations to a model or an agent, and score them.

    It prints a summary, and writes a run folder with a report. If it is
    interrupted, run the same command again to resume.

    For example:
      tooltalk-sim evaluate --subset easy --model NAME --base-url http://localhost:8000/v1
      tooltalk-sim evaluate --dataset evals --model python:my_agent:answer
      tooltalk-sim evaluate --config eval.toml --fail-under success_rate=0.8
    """

    title = "how to play"
    trials: int = setting(1, "K", "how many times to play each conversation", number(int, 1, 10_000))
    mode: str = setting(
        "replay",
        None,
        "replay starts each turn from the right history, and live keeps the agent's own",
        choices=("replay", "live"),
    )
    user_model: str | None = setting(None, "NAME", "in live play, have this model play the user")
    user_api: str | None = setting(None, "NAME", "the user model's API, as for --api")
    user_base_url: str | None = setting(
        None, "URL", "the user model's endpoint (default: the tested model's, or the vendor)"
    )
    user_api_key_env: str | None = setting(None, "VARIABLE", "the variable that holds the user model's key")
    user_price: Json | None = setting(None, "IN,OUT[,CACHED]", "the user model's price, as for --price", prices)
    against: Path | None = setting(None, "RUN", "in live play, show the difference from this replayed run", path)
    ray: str | None = setting(None, "ADDRESS", "play on this Ray cluster, such as auto or HOST:PORT")
    tools_port: int | None = setting(
        None,
        "PORT",
        "serve the tools of an agent:URL on this fixed port, and play one turn at a time",
        number(int, 1, 65_535),
    )
    dry_run: bool = switch("estimate the requests, tokens and cost, but send and write nothing")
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
    """Test whether a model calls a tool when it should, with valid arguments.

    Each row is a single request, and no tool runs. Use --against to check that two
    vendors serve a model equally well.

    For example:
      tooltalk-sim decide --model NAME --base-url http://localhost:8000/v1
    """

    title = "rows"
    source: Path | None = setting(
        None,
        "FILE",
        "a JSON Lines file of rows, or a folder of them (default: the built-in rows)",
        path,
        positional="?",
    )
    subset: str = setting(EVERY_SUBSET, "NAME", "use only this file of the folder")
    row: Sequence[str] = setting((), "NAME", "use only this row", repeated=True)
    limit: int | None = setting(None, "N", "use only the first N rows", COUNT)
    against: Path | None = setting(
        None, "RUN", "take the labels from this run, or from K2 Vendor Verifier's results", path
    )


class ScoreSettings(Selection, ScoringSettings, CiSettings, Destination):
    """Score calls that were made elsewhere, or score a saved run again.

    The tested model is not asked again.

    For example:
      tooltalk-sim score predictions.jsonl --dataset evals
      tooltalk-sim score runs/first --judge-model nli
    """

    without = (*_OF_PLAY, "subset", "conversation", "limit", "level", "variants", "variant_seed", *_OF_EARLY_STOP)
    source: Path = setting(
        None,
        "FILE_OR_RUN",
        "a file of predictions or logs, a run folder, or ToolTalk's output folder",
        path,
        positional="one",
    )
    max_calls: int | None = setting(None, "N", MAX_CALLS_HELP, COUNT)


class ReviewSettings(DataSource, CiSettings, Destination):
    """Find invalid calls, loops, false claims and made-up values in logs.

    It reads message logs, OpenTelemetry traces and Langfuse exports. It needs no
    reference and no model. --dataset adds your tools' kinds and rules.

    For example:
      tooltalk-sim review logs/ --out runs/monday
    """

    without = (*_OF_EARLY_STOP, "tool_timeout")
    logs: Sequence[Path] = setting((), "LOG", "a log, or a folder of logs", path, repeated=True, positional="*")


class McpSettings(DataSource, Destination):
    """Serve one turn to an agent that starts its own MCP server.

    The server speaks stdio. The agent answers through the tool reply_to_user, and
    the run is scored whenever it disconnects.

    For example:
      tooltalk-sim mcp add-alarm --out runs/mcp
    """

    title = "the turn"
    name: str = setting(None, "CONVERSATION", "the conversation to serve", positional="one")
    turn: int | None = setting(
        None,
        "INDEX",
        "the position of the assistant's message, counted from 0 (default: the first with no reply)",
        number(int),
    )
    id: str | None = setting(None, "ID", "the attempt's id (default: the conversation's name)")
    predictions: Path | None = setting(
        None, "FILE", "add the calls to this file for `score`, and write no run", output_path
    )


class InspectSettings(Settings):
    """List a run's failures, or explain one conversation turn by turn.

    For example:
      tooltalk-sim inspect runs/first --cause missing_tool
      tooltalk-sim inspect runs/first add-alarm
    """

    run: Path = setting(None, "RUN", "a run folder", path, positional="one")
    name: str | None = setting(None, "NAME", "a conversation, or an attempt's id", positional="?")
    json: bool = switch("print the results as one JSON array")
    outcome: Sequence[str] = setting(
        ("failed", "unmeasured"),
        None,
        "list the attempts that ended like this, or made an unsafe call (by default, failed and unmeasured)",
        choices=("passed", "failed", "unmeasured", "unsafe", "all"),
        repeated=True,
    )
    cause: Sequence[str] = setting(
        (), "CAUSE", "list only failures with this cause or family, such as missing_tool", repeated=True
    )
    tool: Sequence[str] = setting((), "TOOL", "list only failures that concern this tool", repeated=True)
    tag: Sequence[str] = setting((), "TAG", "list only conversations with this tag", repeated=True)


class ReportSettings(Settings):
    """Write a run's HTML report again, or export it as JUnit XML or CSV.

    For example:
      tooltalk-sim report runs/first --out results.csv
    """

    runs: Sequence[Path] = setting((), "RUN", "run folders", path, repeated=True, positional="+")
    format: str | None = setting(
        None, None, "the format to write (default: chosen by the ending of --out)", choices=("html", "junit", "csv")
    )
    out: Path | None = setting(
        None, "FILE", "write one file for all the runs (default: one in each run's folder)", path
    )


class CompareSettings(Settings):
    """Tell whether one run is really better than another.

    Only the conversations that every run measured are compared.

    For example:
      tooltalk-sim compare runs/before runs/after --out comparison.html
    """

    base: Path = setting(None, "BASE", "the run that is the baseline", path, positional="one")
    others: Sequence[Path] = setting((), "OTHER", "the runs to compare with BASE", path, repeated=True, positional="+")
    format: str | None = setting(
        None,
        None,
        "the format to write (default: chosen by the ending of --out)",
        choices=("terminal", "markdown", "json", "html"),
    )
    out: Path | None = setting(None, "FILE", "write the comparison here, as well as showing it", path)
    fail_on_regression: bool = switch("exit with 1 if a run is significantly worse than BASE")


class ShrinkSettings(DataSource, RealCalls, Connection, Limits):
    """Cut a failure down to the least that still shows it.

    It removes turns, tools, records and instructions for as long as the failure
    stays. It then writes the smaller dataset, and says what mattered.

    For example:
      tooltalk-sim shrink runs/first add-alarm
    """

    title = "the failure (the model, the data and the limits are the run's, unless you give them)"
    repeats_a_run = True
    run: Path = setting(None, "RUN", "a run of evaluate", path, positional="one")
    name: str = setting(None, "NAME", "a conversation that failed, or an attempt's id", positional="one")
    turn: int | None = setting(None, "N", "shrink a failure in this turn, counting from 1", COUNT)
    cause: str | None = setting(None, "CAUSE", "shrink a failure with this cause, such as wrong_tool")
    out: Path | None = setting(None, "DIR", "the folder for the smaller dataset (default: shrunk/NAME)", path)
    max_requests: int = setting(2000, "N", "the most requests to the tested model, not counting retries", COUNT)
    reset: bool = switch("discard the attempts in that folder, and start afresh")
    tools_port: int | None = setting(None, "PORT", "the run's --tools-port again", number(int, 1, 65_535))
    extra_body: Json | None = setting(None, "JSON", "the run's --extra-body again, if it held a key", json_object)
    judge_api_key_env: str | None = setting(None, "VARIABLE", "the variable that holds the judge's key")
    user_api_key_env: str | None = setting(None, "VARIABLE", "the variable that holds the user model's key")


class InitSettings(Settings):
    """Start a dataset for your functions, MCP server or HTTP API.

    It writes a world file and a first conversation, and marks each guess with
    CONFIRM. It imports or starts your code, to list the tools.

    For example:
      tooltalk-sim init backend.py
    """

    source: str = setting(
        None,
        "SOURCE",
        "a .py file, MODULE:NAME, an OpenAPI document, a JSON list of tools, or an MCP server's command or URL",
        positional="one",
    )
    start: str | None = setting(None, "COMMAND", "the command that runs your HTTP server on $PORT")
    seed: Sequence[Path] = setting(
        (),
        "FILE",
        "a SQL script or SQLite file to start from (by default, the .sql files beside SOURCE)",
        path,
        repeated=True,
    )
    database_variable: str | None = setting(
        None, "NAME", "the environment variable that holds your SQLite database's path"
    )
    out: Path = setting(Path("evals"), "DIR", "the dataset folder to write (default: evals)", path)


class NewPluginSettings(Settings):
    """Start a plugin of simulated tools, with data, a conversation and a test.

    For example:
      tooltalk-sim new-plugin shop
    """

    name: str = setting(None, "NAME", "the plugin's name, such as shop", positional="one")
    out: Path | None = setting(None, "DIR", "the folder to write (default: NAME)", path)


class ToolsSettings(DataSource):
    """List the tools, or show their schemas as a model gets them.

    For example:
      tooltalk-sim tools AddAlarm
    """

    without = ("tool_timeout",)
    name: str | None = setting(None, "NAME", "show the schemas of this tool or plugin", positional="?")
    json: bool = switch("print the schemas, in the Chat Completions format")


class CallSettings(WorldSettings):
    """Run one tool call, and print what a model would see.

    It exits with 1 if the call is refused.

    For example:
      tooltalk-sim call AddAlarm '{"time": "07:00:00"}'
    """

    name: str = setting(None, "NAME", "the tool", positional="one")
    arguments: str = setting("{}", "JSON", "the call's arguments (default: none)", positional="?")


class ChatSettings(WorldSettings, PromptSettings, ModelSettings, Configurable):
    """Talk to a model that has your tools.

    Type /save NAME to keep the chat as a draft conversation, /flag NOTE to mark
    the last answer as wrong in the audit log, /new to start again, and /quit to
    end.

    For example:
      tooltalk-sim chat --dataset evals --model NAME --base-url http://localhost:8000/v1
    """

    title, without = "the assistant", {*Limits.declared(), "price"} - {"request_timeout"}
    audit_log: Path | None = setting(
        None, "FILE", "append each question and answer to this file, with secrets masked", output_path
    )
    step_timeout: float = setting(30, "SECONDS", "the time limit for one reply from the model", SECONDS)
    tool_timeout: float = setting(10, "SECONDS", "the time limit for one tool call", SECONDS)
    request_timeout: float = setting(
        90, "SECONDS", "the time limit for answering one question, including all its calls", SECONDS
    )
    idle_timeout: float = setting(1800, "SECONDS", "end a session that has been idle this long", SECONDS)
    max_sessions: int = setting(5, "N", None, COUNT)


class HarvestSettings(DataSource, Configurable):
    """Turn the logged turns that went wrong into draft tests.

    It prints a status for each draft:

      ready      It runs. Read it, mend it, and delete its `unreviewed` line.
      to mend    Its reference does not pass in your world. It is in __to-mend.
      mended     It is in __to-mend and now runs, so you can move it up.
      known      It was harvested before.
      left out   No row could be made, as when a tool's schema is unknown.

    It exits with 3 if a record could not be read or a row was left out.

    For example:
      tooltalk-sim harvest logs/ --out tests
    """

    logs: Sequence[Path] = setting((), "LOG", "a log, or a folder of logs", path, repeated=True, positional="*")
    out: Path | None = setting(
        None,
        "PATH",
        "a folder for conversations, or a .jsonl file for decision rows (default: drafts, inside --dataset if given)",
        output_path,
    )
    every_turn: bool = switch("harvest every turn, not only those that went wrong", flag="all")


class GenerateSettings(DataSource, ModelSettings, Configurable):
    """Have a model draft conversations for the least covered tools.

    A draft is kept if it passes `check` and `audit`, and takes at most 2 +
    --repairs requests. It exits with 1 if none is kept. It does not resume: the
    same command tries --count new drafts.

    For example:
      tooltalk-sim generate --dataset shop --plugins shop --model NAME --base-url http://localhost:8000/v1
    """

    without = ("tool_format", "history_ids", "tool_result_names")
    names: Sequence[str] = setting(
        (),
        "PLUGIN",
        "the plugins to write for (default: those of --plugins, or else the world's)",
        repeated=True,
        positional="*",
    )
    count: int = setting(10, "N", "how many drafts to try; fewer may be kept", number(int, 1, 10_000))
    repairs: int = setting(2, "N", "how many times the model may mend a draft that has errors", number(int, 0, 20))
    out: Path | None = setting(
        None, "DIR", "the folder for drafts (default: drafts, inside --dataset if given)", output_path
    )


class CheckSettings(DataSource, Configurable):
    """Find mistakes in conversations and tools, with no model.

    It exits with 1 if there is an error, and with 0 if there are only warnings.

    For example:
      tooltalk-sim check --dataset evals
    """

    subset: str | None = setting(None, "NAME", "check only this subfolder of the dataset")
    conversation: Sequence[str] = setting((), "NAME", "check only this conversation", repeated=True)
    tool_docs: Path | None = setting(None, "FILE", "check the tools with these descriptions", path)
    json: bool = switch("print the problems as JSON")
    schema: bool = switch("check nothing, and print a JSON Schema of conversation files for your editor")
    touches_nothing = True


class AuditSettings(Selection, ScoringSettings, Destination):
    """Find references that are too loose or too strict.

    It changes each reference in ways whose right verdict is known, and exits with
    1 if the scorer gets one wrong. With --labelled, it measures the scorer's error
    rates on labelled attempts instead, and errors do not change the exit status.

    For example:
      tooltalk-sim audit --dataset evals
      tooltalk-sim audit --labelled builtin
    """

    without = (*_OF_PLAY, "database")
    subset: str | None = setting(
        EVERY_SUBSET, "NAME", "easy, hard, hazards, all (those three), expert, chinese, or a subfolder of --dataset"
    )
    seed: int = setting(0, "N", "the seed for the changes", number(int))
    labelled: str | None = setting(
        None, "FILE", "measure on the labelled attempts in this file instead, or on ours with `builtin`"
    )


COMMANDS: dict[str, dict[str, type[Settings]]] = {
    "benchmark a model": {"evaluate": EvaluateSettings, "decide": DecideSettings},
    "test your agent on your tools (then use evaluate)": {
        "init": InitSettings,
        "new-plugin": NewPluginSettings,
        "tools": ToolsSettings,
        "call": CallSettings,
        "chat": ChatSettings,
        "generate": GenerateSettings,
        "check": CheckSettings,
        "audit": AuditSettings,
        "mcp": McpSettings,
    },
    "review your logs": {"review": ReviewSettings, "harvest": HarvestSettings, "score": ScoreSettings},
    "read results, and gate a release": {
        "inspect": InspectSettings,
        "shrink": ShrinkSettings,
        "compare": CompareSettings,
        "report": ReportSettings,
    },
}
