"""`calls.sqlite`: every reply that a run folder has paid for, under the hash of all that decided it."""

import sqlite3
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import orjson
from filelock import FileLock, Timeout

from unswayed.core.chat import Message, Reply, Request, Tool, ToolCall
from unswayed.core.errors import InputError, RunStopped

CALLS = "calls.sqlite"
FORMAT = 2

_SCHEMA = f"""
BEGIN;
CREATE TABLE notes (
    generation INTEGER NOT NULL, name TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (generation, name)
);
CREATE TABLE calls (
    id INTEGER PRIMARY KEY, generation INTEGER NOT NULL, key TEXT NOT NULL,
    at REAL NOT NULL, cost_usd REAL, reply BLOB NOT NULL, UNIQUE (generation, key)
);
CREATE TABLE batches (
    tag TEXT PRIMARY KEY, generation INTEGER NOT NULL, model TEXT NOT NULL, id TEXT, requests BLOB NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoredCall(NamedTuple):
    reply: Reply
    at: float
    earlier: bool
    """It was there before this store was opened."""


class OpenBatch(NamedTuple):
    tag: str
    id: str | None
    """None if the process ended between noting the batch and hearing its id."""
    requests: dict[str, Request]


class CallStore:
    """Each reply is committed as it arrives. One process at a time may hold the store.

    Asking again starts a new generation. Older replies are never deleted, and only `ever` finds them.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_name(".lock"), thread_local=False)
        self.written = False
        """It has taken in a reply or a batch since it was opened."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another run is using {path.parent}. Wait for it to end, or choose another --out."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write to {path.parent}: {error.strerror}. Choose another --out."
            ) from None
        try:
            self._open()
        except BaseException:
            self._lock.release()
            raise

    def _open(self) -> None:
        try:
            self._db = sqlite3.connect(self.path, isolation_level=None)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise InputError(
                    f"{self.path} has format {version}, and this unswayed reads up to {FORMAT}. Upgrade unswayed."
                )
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            if version == 0:
                self._db.executescript(_SCHEMA)
        except sqlite3.Error as error:
            raise InputError(
                f"Cannot open {self.path}: {error}. Mend that, or choose another --out."
            ) from None
        # A generation in which nothing was stored is as if it had never begun, so it strands no reply.
        latest = "SELECT max(generation) AS g FROM calls UNION SELECT max(generation) FROM batches"
        (generation,) = self._execute(f"SELECT coalesce(max(g), -1) FROM ({latest})").fetchone()
        self._execute("DELETE FROM notes WHERE generation > ?", generation)
        self._generation: int = max(generation, 0)
        self._oldest = 0
        (self._last_earlier,) = self._execute("SELECT coalesce(max(id), 0) FROM calls").fetchone()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()
        self._lock.release()

    @property
    def finished(self) -> bool:
        return bool(self.recall("finished"))

    def finish(self) -> None:
        """It stays so even if the run is extended, since it still holds a finished run's replies."""
        self.note("finished", True)

    def start_afresh(self, *, everything: bool) -> None:
        if any(self.span()) or self.waits_for_batch():
            self.finish()
            self._generation += 1
        if everything:
            self._oldest = self._generation

    def span(self) -> tuple[float | None, float | None]:
        """When the first and the last reply of this generation came."""
        query = "SELECT min(at), max(at) FROM calls WHERE generation = ?"
        first, last = self._execute(query, self._generation).fetchone()
        return first, last

    def get(self, key: str, *, ever: bool = False) -> StoredCall | None:
        query = "SELECT id, at, reply FROM calls WHERE generation = ? AND key = ?"
        if (row := self._newest(query, key, ever)) is None:
            return None
        return StoredCall(_reply(orjson.loads(row[2])), row[1], row[0] <= self._last_earlier)

    def put(self, key: str, reply: Reply, cost_usd: float | None) -> None:
        self._mark_written()
        self._execute(
            "INSERT OR IGNORE INTO calls (generation, key, at, cost_usd, reply) VALUES (?, ?, ?, ?, ?)",
            *(self._generation, key, time.time(), cost_usd, _dumps(reply)),
        )

    def set_aside(self, key: str) -> None:
        """Keep a reply, and its cost, but let its request be asked again."""
        query = "UPDATE calls SET key = 'unused ' || id WHERE generation = ? AND key = ?"
        self._execute(query, self._generation, key)

    def spent(self) -> float:
        """What the replies of this generation are known to have cost."""
        query = "SELECT total(cost_usd) FROM calls WHERE generation = ?"
        return float(self._execute(query, self._generation).fetchone()[0])

    def note(self, name: str, value: object) -> None:
        self._execute(
            "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", self._generation, name, orjson.dumps(value)
        )

    def recall(self, name: str, *, ever: bool = False) -> Any:
        row = self._newest("SELECT value FROM notes WHERE generation = ? AND name = ?", name, ever)
        return orjson.loads(row[0]) if row else None

    def notes(self, prefix: str) -> dict[str, Any]:
        """By the rest of their names, oldest first."""
        query = "SELECT name, value FROM notes WHERE generation = ? AND name GLOB ? ORDER BY rowid"
        rows = self._execute(query, self._generation, f"{prefix}*").fetchall()
        return {name.removeprefix(prefix): orjson.loads(value) for name, value in rows}

    def _newest(self, query: str, name: str, ever: bool) -> Any:
        for generation in range(self._generation, (self._oldest if ever else self._generation) - 1, -1):
            if row := self._execute(query, generation, name).fetchone():
                return row
        return None

    def note_batch(self, model: str, tag: str, batch_id: str | None, requests: Mapping[str, Request]) -> None:
        self._mark_written()
        row = (tag, self._generation, model, batch_id, _dumps(requests))
        self._execute("INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?, ?)", *row)

    def open_batches(self, model: str) -> Sequence[OpenBatch]:
        query = "SELECT tag, id, requests FROM batches WHERE generation = ? AND model = ?"
        return [
            OpenBatch(
                tag, batch_id, {key: _request(fields) for key, fields in orjson.loads(requests).items()}
            )
            for tag, batch_id, requests in self._execute(query, self._generation, model).fetchall()
        ]

    def waits_for_batch(self) -> bool:
        return bool(self._execute("SELECT 1 FROM batches WHERE generation = ?", self._generation).fetchone())

    def forget_batch(self, tag: str) -> None:
        self._execute("DELETE FROM batches WHERE tag = ?", tag)

    def _mark_written(self) -> None:
        """Replies have gained fields since format 1, which a version that knows only that could not read."""
        if not self.written:
            self._execute(f"PRAGMA user_version = {FORMAT}")
            self.written = True

    def _execute(self, query: str, *values: object) -> sqlite3.Cursor:
        try:
            return self._db.execute(query, values)
        except sqlite3.Error as error:
            raise RunStopped(f"Cannot use {self.path}: {error}. What was stored before is kept.") from None


def _dumps(value: object) -> bytes:
    return orjson.dumps(value, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def _plain(value: Any) -> object:
    if isinstance(value, Message):
        return value.as_list()
    return (
        dict(value)
        if isinstance(value, Mapping)
        else {name: getattr(value, name) for name in value.__slots__}
    )


def _reply(fields: dict[str, Any]) -> Reply:
    if fields["logprobs"] is not None:
        fields["logprobs"] = tuple(map(tuple, fields["logprobs"]))
    fields["calls"] = tuple(ToolCall(**call) for call in fields.get("calls", ()))
    if fields.get("steps") is not None:
        fields["steps"] = tuple(map(Message.from_list, fields["steps"]))
    return Reply(**fields)


def _request(fields: dict[str, Any]) -> Request:
    fields["messages"] = tuple(map(Message.from_list, fields["messages"]))
    fields["tools"] = tuple(Tool(**tool) for tool in fields.get("tools", ()))
    return Request(**fields)
