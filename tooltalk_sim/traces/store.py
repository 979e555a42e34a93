"""Joins the pieces of logs into whole dialogues. It works on disk, since the next piece may come at any line."""

import hashlib
import pickle
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from tooltalk_sim.errors import shorten
from tooltalk_sim.jsontext import digest, dumps, loads, storable
from tooltalk_sim.traces.dialogue import Dialogue, Exchange, Flag, Link, LoggedPrompt, LoggedTurn, Piece
from tooltalk_sim.traces.shapes.parts import UnreadableError
from tooltalk_sim.traces.spans.conventions import session_of
from tooltalk_sim.traces.spans.span import Span
from tooltalk_sim.traces.spans.timeline import exchange_of
from tooltalk_sim.traces.turns import dialogue_of

# A mark is the hash of a dialogue's messages up to some point. A record that ends at a mark which another record
# passes is only the start of that one. What it alone knew, such as its time and its tools, is kept in `endings`.
_TABLES = """
CREATE TABLE records (key UNIQUE, session, number, mark, id, is_finished, marks, prompt, body);
CREATE INDEX by_session ON records (session, number);
CREATE TABLE passed (mark, id, PRIMARY KEY (mark, id)) WITHOUT ROWID;
CREATE TABLE endings (mark, id, prompt, body, UNIQUE (mark, id));
CREATE TABLE prompts (key PRIMARY KEY, body);
CREATE TABLE flags (mark, id, note, origin, UNIQUE (mark, id, note));
CREATE TABLE links (id UNIQUE, previous, thread, body);
CREATE INDEX by_thread ON links (thread);
CREATE TABLE spans (trace, session, body);
CREATE INDEX by_trace ON spans (trace);
"""
# A finished dialogue with an id of its own stays, even if another one happens to start with the same messages.
_WHOLE = """
SELECT session, marks, prompt, body FROM records AS r WHERE CASE
    WHEN session IS NOT NULL THEN number = (SELECT min(number) FROM records WHERE session = r.session)
    WHEN id != '' AND is_finished THEN NOT EXISTS (SELECT 1 FROM passed WHERE mark = r.mark AND id = r.id)
    ELSE NOT EXISTS (SELECT 1 FROM passed WHERE mark = r.mark) END
ORDER BY rowid
"""
_TRACES = """
SELECT coalesce('session ' || max(session), 'trace ' || trace) AS thread, trace FROM spans GROUP BY trace
ORDER BY min(min(rowid)) OVER (PARTITION BY coalesce('session ' || max(session), 'trace ' || trace))
"""


class DialogueStore:
    def __init__(self) -> None:
        self._database = sqlite3.connect("")  # A private temporary file, so its pickles are our own.
        self._database.executescript(_TABLES)
        self._prompt = lru_cache(maxsize=32)(self._stored_prompt)
        self._latest_prompt: tuple[LoggedPrompt | None, str | None] = None, None

    def close(self) -> None:
        self._database.close()

    def add(self, piece: Piece) -> None:
        if isinstance(piece, Span):
            self._insert("spans", (piece.trace, session_of(piece), pickle.dumps(piece)))
        elif isinstance(piece, Link):
            self._add_link(piece)
        elif isinstance(piece, Flag):
            self._insert("flags", (f"{piece.session} {piece.number}", "", piece.note.strip(), storable(piece.origin)))
        elif piece.turns:
            self._add_dialogue(replace(piece, origin=storable(piece.origin)))

    def join(self) -> Iterator[str]:
        """Call it once, when every piece is here. It yields what could not be joined, and why."""
        yield from self._join_links()
        yield from self._join_spans()
        stray = "SELECT origin FROM flags WHERE mark LIKE '% %' AND mark NOT IN (SELECT key FROM records)"
        for (origin,) in self._query(stray):
            yield f"{origin}: flags a request that is not in the log. Give the earlier log too."

    def is_empty(self) -> bool:
        return not self._query("SELECT 1 FROM records LIMIT 1").fetchone()

    def __iter__(self) -> Iterator[Dialogue]:
        for session, marks, prompt, body in self._query(_WHOLE):
            if session is None:
                yield self._completed(replace(pickle.loads(body), prompt=self._prompt(prompt)), loads(marks))
            else:
                yield self._session(session)

    def _query(self, query: str, *values: object) -> sqlite3.Cursor:
        return self._database.execute(query, values)

    def _insert(self, table: str, *rows: tuple[object, ...]) -> None:
        if rows:
            self._database.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)

    def _add_dialogue(self, dialogue: Dialogue) -> None:
        prompt, bare = self._prompt_key(dialogue.prompt), replace(dialogue, prompt=None)
        if (session := dialogue.session) is not None:
            for number, turn in enumerate(dialogue.turns, dialogue.first_number):
                body = pickle.dumps(replace(bare, turns=[turn]))
                self._insert("records", (f"{session} {number}", session, number, None, None, None, None, prompt, body))
            return
        marks, own_id, last = _marks(dialogue.turns), dialogue.id or "", dialogue.turns[-1]
        *passed, end = (mark for in_turn in marks for mark in in_turn)
        asides = [step.text for turn in dialogue.turns for step in turn.steps if step.calls]
        # Trials of one conversation often say exactly the same, and each counts in its success rate.
        trial = dialogue.origin if dialogue.conversation and last.answer and not own_id else ""
        key = digest([end, own_id, asides, dialogue.conversation, trial])
        listed, is_finished = dumps(marks), bool(last.answer or dialogue.conversation)
        self._insert("records", (key, None, None, end, own_id, is_finished, listed, prompt, pickle.dumps(bare)))
        self._insert("passed", *((mark, own_id) for mark in passed))
        # An unfinished record may prove to be a request of any dialogue, whatever its own id.
        owners = {own_id} if is_finished else {own_id, ""}
        ending = pickle.dumps((dialogue.origin, last.now, last.error))
        self._insert("endings", *((end, owner, prompt, ending) for owner in owners))
        self._insert("flags", *((end, "", note.strip(), dialogue.origin) for note in last.flags if not is_finished))
        flagged = ((m[-1], note) for turn, m in zip(dialogue.turns, marks, strict=True) for note in turn.flags)
        self._insert("flags", *((mark, own_id, note.strip(), dialogue.origin) for mark, note in flagged))

    def _prompt_key(self, prompt: LoggedPrompt | None) -> str | None:
        """Most records repeat the prompt of the one before."""
        if prompt != self._latest_prompt[0]:
            self._latest_prompt = prompt, digest(prompt.model_dump_json()) if prompt else None
            self._insert("prompts", (self._latest_prompt[1], pickle.dumps(prompt)))
        return self._latest_prompt[1]

    def _stored_prompt(self, key: str | None) -> Any:
        return key and pickle.loads(self._query("SELECT body FROM prompts WHERE key = ?", key).fetchone()[0])

    def _completed(self, dialogue: Dialogue, marks: list[list[str]]) -> Dialogue:
        """With what the records that end inside it knew, less those that are dialogues of their own."""
        listed, turns = [mark for in_turn in marks for mark in in_turn], []
        notes = self._at(listed, dialogue.id, "SELECT mark, note FROM flags WHERE {} ORDER BY note")
        endings = self._at(listed, dialogue.id, "SELECT mark, prompt, body FROM endings WHERE {} ORDER BY id DESC")
        for turn, own in zip(dialogue.turns, marks, strict=True):
            changes: dict[str, Any] = {"flags": tuple({note: None for mark in own for (note,) in notes.get(mark, ())})}
            for mark, (key, body) in ((at, ending) for at in reversed(own) for ending in endings.get(at, ())):
                prompt, (origin, now, error) = self._prompt(key), pickle.loads(body)
                if "origin" not in changes:
                    changes |= {"origin": origin, "prompt": prompt, "now": turn.now or now}
                    changes["error"] = turn.error or (error if mark == own[-1] else None)
                elif prompt and changes["prompt"] and prompt is not changes["prompt"]:
                    changes["prompt"] = changes["prompt"].with_tools(prompt.tools)
            turns.append(turn.replace(**changes) if any(changes.values()) else turn)
        return replace(dialogue, turns=turns)

    def _at(self, marks: list[str], own_id: str | None, query: str) -> dict[str, list[list[Any]]]:
        found: dict[str, list[list[Any]]] = {}
        where = "mark IN (SELECT value FROM json_each(?)) AND +id IN ('', ?)"
        for mark, *row in self._query(query.format(where), dumps(marks), own_id):
            found.setdefault(mark, []).append(row)
        return found

    def _session(self, session: str) -> Dialogue:
        turns, query = [], "SELECT key, number, prompt, body FROM records WHERE session = ? ORDER BY number"
        for key, number, prompt, body in self._query(query, session):
            dialogue: Dialogue = pickle.loads(body)
            [turn], dialogue = dialogue.turns, replace(dialogue, prompt=self._prompt(prompt))
            notes = self._query("SELECT note FROM flags WHERE mark = ? ORDER BY note", key)
            flags = (*turn.flags, *(note for (note,) in notes))
            turns.append(turn.replace(flags=flags, origin=dialogue.origin, prompt=dialogue.prompt))
            lacking = number - len(turns)
        return replace(dialogue, turns=turns, first_number=lacking + 1)

    def _add_link(self, link: Link) -> None:
        previous, latest = link.previous, "SELECT id FROM links WHERE thread = ? ORDER BY rowid DESC LIMIT 1"
        if link.thread and not previous:
            [previous] = self._query(latest, link.thread).fetchone() or [""]
        # Test servers and some gateways give every response one id. One that follows nothing is whole by itself.
        is_taken = not previous and self._query("SELECT 1 FROM links WHERE id = ?", link.id).fetchone()
        own_id = digest([link.id, link.exchange.origin]) if is_taken else storable(link.id)
        self._insert("links", (own_id, previous, link.thread, pickle.dumps(link.exchange)))

    def _join_links(self) -> Iterator[str]:
        chains = "SELECT previous, body FROM links WHERE id NOT IN (SELECT previous FROM links) ORDER BY rowid"
        self._query("CREATE TABLE joined (id PRIMARY KEY)")
        for previous, body in self._query(chains):
            chain, seen = [pickle.loads(body)], set()
            while previous not in seen and (
                row := self._query("SELECT previous, body FROM links WHERE id = ?", previous).fetchone()
            ):
                seen.add(previous)
                previous = row[0]
                chain.append(pickle.loads(row[1]))
            self._insert("joined", *((earlier,) for earlier in seen))
            last = chain[0]
            try:
                if previous:
                    raise UnreadableError(f"follows the response {shorten(previous)}. Give the log that has it too")
                self.add(dialogue_of(_chained(chain[::-1])))
            except UnreadableError as error:
                yield f"{last.origin}: {error}."
        for (body,) in self._query(
            "SELECT body FROM links WHERE id IN (SELECT previous FROM links) AND id NOT IN joined"
        ):
            yield f"{pickle.loads(body).origin}: follows itself by `previous_response_id`. Log each response's own id."

    def _join_spans(self) -> Iterator[str]:
        for thread, traces in groupby(self._query(_TRACES), lambda row: row[0]):
            rows = (row for _, trace in traces for row in self._query("SELECT body FROM spans WHERE trace = ?", trace))
            spans: list[Span] = [pickle.loads(body) for (body,) in rows]
            origin = f"{spans[0].origin}, {shorten(thread)}"
            try:
                if exchange := exchange_of(spans, origin):
                    self.add(dialogue_of(replace(exchange, id=thread.partition(" ")[2])))
            except UnreadableError as error:
                yield f"{origin}: {error}."


def _chained(chain: Sequence[Exchange]) -> Exchange:
    """Instructions are not carried over, so each request repeats them, and the last one's are kept."""
    messages = []
    for exchange in chain[:-1]:
        messages += [message for message in exchange.messages if message.role != "system"]
        if exchange.flag is not None and messages:
            messages[-1] = replace(messages[-1], flag=exchange.flag)
    tools = LoggedPrompt().with_tools(tool for exchange in reversed(chain) for tool in exchange.tools).tools
    return replace(chain[-1], messages=[*messages, *chain[-1].messages], tools=tools)


def _marks(turns: Sequence[LoggedTurn]) -> list[list[str]]:
    """For each turn, a mark for each point at which it may have been logged or flagged."""
    marks: list[list[str]] = []
    so_far = hashlib.sha256()
    for turn in turns:
        marks.append([])
        for added in turn.message_hashes or [turn.model_dump_json(exclude={"flags"}, exclude_defaults=True)]:
            so_far.update(added.encode())
            marks[-1].append(so_far.hexdigest()[:16])
    return marks
