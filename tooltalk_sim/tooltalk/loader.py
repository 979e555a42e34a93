"""Loads the published ToolTalk data, and any conversations in its format, as they are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from tooltalk_sim.datasets.folder import files_under, in_subset
from tooltalk_sim.datasets.parsed import ParsedConversation
from tooltalk_sim.datasets.parsed_turn import ParsedCall, ParsedTurn
from tooltalk_sim.datasets.world_file import DatasetWorld, add_records
from tooltalk_sim.errors import InputError, suggest
from tooltalk_sim.files import Document, OpenSection, read_json
from tooltalk_sim.jsontext import Json
from tooltalk_sim.tooltalk.overlay import apply_overlay
from tooltalk_sim.world.arguments import Timestamp
from tooltalk_sim.world.plugins import Toolbox
from tooltalk_sim.world.simulated import Simulated
from tooltalk_sim.world.state import State

SUITES = {
    "AccountTools": "accounts",
    "Alarm": "alarm",
    "Calendar": "calendar",
    "Email": "email",
    "Messages": "message",
    "Reminder": "reminder",
    "Weather": "weather",
}
_TABLES = {
    "account": "accounts",
    "alarm": "alarms",
    "calendar": "events",
    "email": "emails",
    "message": "messages",
    "reminder": "reminders",
    "weather": "weather",
    "historicweather": "climate",
}
_DATABASES = "databases"
_SESSION = "session_token"
_SUBSET_NAMES = {"tooltalk": "hard"}


class _ApiRequest(OpenSection):
    api_name: str
    parameters: Json = {}


class _Api(OpenSection):
    request: _ApiRequest
    response: Any = None
    exception: Any = None


class _PublishedMessage(OpenSection):
    role: Literal["user", "assistant"]
    text: str = ""
    apis: list[_Api] = []


class _User(OpenSection):
    username: str
    session_token: str | None = None
    verification_code: str | None = None


class _Metadata(OpenSection):
    timestamp: Timestamp
    location: str | None = None


class _File(OpenSection):
    user: _User
    metadata: _Metadata
    conversation: list[_PublishedMessage]
    apis_used: list[str] = []
    suites_used: list[str] = []


def without_session(value: Any) -> Any:
    """The token stands for the session. It is no argument and no result, so it is never shown."""
    return {key: item for key, item in value.items() if key != _SESSION} if isinstance(value, dict) else value


def find_databases(root: Path) -> Path | None:
    """ToolTalk's records, which lie in its `data` folder, beside the folder of each subset."""
    folder = root.resolve() if root.is_dir() else root.resolve().parent
    homes = (folder, folder.parent) if files_under(root, ".json") else ()
    return next((home / _DATABASES for home in homes if (home / _DATABASES).is_dir()), None)


def load_tooltalk(root: Path, databases: Path, subset: str, toolbox: Toolbox) -> list[ParsedConversation]:
    subsets = {
        path: _SUBSET_NAMES.get(folder := path.resolve().parent.name.casefold(), folder)
        for path in files_under(root, ".json")
        if path.resolve().parent != databases.resolve()
    }
    if not subsets:
        raise InputError(f"{root}: holds no conversations. ToolTalk's are in data/easy and data/tooltalk.")
    world = DatasetWorld(toolbox, Simulated(toolbox), _load_databases(databases, toolbox), list(SUITES.values()))
    return [_read(path, name, world) for path, name in in_subset(subsets, subset, root).items()]


def _load_databases(folder: Path, toolbox: Toolbox) -> State:
    state = State()
    paths = [path for path in files_under(folder, ".json") if path.stem.casefold() in _TABLES]
    if not paths:
        raise InputError(f"{folder}: holds none of ToolTalk's databases, such as Account.json.")
    for path in paths:
        document, table = read_json(path), _TABLES[path.stem.casefold()]
        try:
            add_records(state, {table: _records(table, document.data)}, toolbox, document)
        except (AttributeError, TypeError):
            raise InputError(f"{path}: is not laid out as ToolTalk's {path.name} is. Restore it.") from None
    return state


def _records(table: str, data: Json) -> Any:
    if table == "accounts":
        return [without_session(account) for account in data.values()]
    if table == "climate":
        return {city: [{"month": m, **row} for m, row in months.items()] for city, months in data.items()}
    return {owner: list(records.values()) for owner, records in data.items()}


def _read(path: Path, subset: str, base: DatasetWorld) -> ParsedConversation:
    document, toolbox = read_json(path), base.toolbox
    file = document.parse(_File, document.data)
    turns = list(_turns(file.conversation, document, toolbox))
    if not turns:
        raise document.error((), "the conversation has no assistant turn, so there is nothing to test.")
    state, world = base.state.fork(), _issued_code(file.user, base.state)
    state.user = file.user.username if file.user.session_token else None
    add_records(state, world, toolbox, document)
    parsed = ParsedConversation(
        name=path.stem,
        subset=subset,
        file=path,
        where=str(path),
        now=file.metadata.timestamp,
        location=file.metadata.location,
        tools=toolbox.names_in(base.plugins),
        base=base,
        state=state,
        turns=_with_later_codes(turns),
        world=world,
        featured=file.apis_used,
        featured_plugins=[SUITES[suite] for suite in file.suites_used if suite in SUITES],
        published=True,
    )
    return apply_overlay(parsed, document.data, toolbox)


def _issued_code(user: _User, state: State) -> Json:
    account = state.partitions.get(("accounts", ""), {}).get(user.username)
    if not (account and user.verification_code):
        return {}
    return {"accounts": [account.model_dump() | {"verification_code": user.verification_code}]}


def _turns(messages: Sequence[_PublishedMessage], document: Document, toolbox: Toolbox) -> Iterator[ParsedTurn]:
    said = []
    for index, message in enumerate(messages):
        if message.role == "user":
            said.append(message.text)
            continue
        calls = [_call(api, f"{document.origin}, message {index}", toolbox) for api in message.apis]
        yield ParsedTurn(index=index, user="\n\n".join(said), calls=calls, reply=message.text)
        said = []


def _call(api: _Api, where: str, toolbox: Toolbox) -> ParsedCall:
    name, response = api.request.api_name, without_session(api.response)
    if name not in toolbox.specs:
        raise InputError(f"{where}: unknown tool '{name}'. {suggest(name, toolbox.specs)}")
    call = ParsedCall(name, without_session(api.request.parameters), where, fails=bool(api.exception))
    if call.fails or not isinstance(response, dict):
        return call
    if toolbox.specs[name].is_action:
        return replace(call, issues=next((str(v) for k, v in response.items() if k.endswith("_id")), None))
    return replace(call, recorded=response)


def _with_later_codes(turns: Sequence[ParsedTurn]) -> list[ParsedTurn]:
    """A verification code is never recorded where it is sent, only where it is later used."""
    codes: dict[str, str] = {}
    amended = []
    for turn in reversed(turns):
        calls = []
        for call in reversed(turn.calls):
            user = str(call.arguments.get("username"))
            if call.name == "ResetPassword" and not call.fails:
                codes[user] = str(call.arguments.get("verification_code"))
            calls.append(replace(call, issues=codes.get(user)) if call.name == "SendVerificationCode" else call)
        amended.append(replace(turn, calls=calls[::-1]))
    return amended[::-1]
