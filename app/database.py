"""A versioned SQLite file. Trouble with it is reported, and never stops play.

While the disk is full or read-only a copy in memory stands in, and the file catches up when it can.
"""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from app.folders import set_aside

NOW = "(strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))"  # as a column's default
_BUSY_SECONDS = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NO_ROOM = (
    *(sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN),
)


class Schema(NamedTuple):
    name: str  # of what it holds, in the plural
    version: int  # kept in the database's user_version
    script: str
    probe: str  # a query that fails unless the tables are whole


class _DamagedError(Exception):
    pass


class Database:
    def __init__(self, path: Path, schema: Schema, notify: Callable[[str], None]) -> None:
        self.path, self._schema, self._notify = path, schema, notify
        self._kept = True
        self._copy: sqlite3.Connection | None = None  # while the file cannot be written
        self._backlog: list[tuple[str, tuple[object, ...]]] = []  # what only the copy has

    @property
    def kept(self) -> bool:
        """False if the file cannot be used, so that all is held in memory."""
        return bool(self._connection) and self._kept

    def write(self, statement: str, *values: object) -> int:
        """One transaction. Returns the id of a new row."""
        self._catch_up()
        try:
            with self._copy or self._connection as connection:
                row = connection.execute(statement, values).lastrowid or 0
        except sqlite3.Error as error:
            self._notify(f"The newest {self._schema.name} were not saved to {self.path}: {error}.")
            return self.write(statement, *values) if self._stand_in(error) else 0
        if self._copy:
            self._backlog.append((statement, values))
        return row

    def read(self, query: str, *values: object) -> Sequence[Any]:
        """Rows that can be indexed by number or by a column's name."""
        try:
            cursor = (self._copy or self._connection).cursor()
            cursor.row_factory = sqlite3.Row
            return cursor.execute(query, values).fetchall()
        except sqlite3.Error as error:
            self._notify(f"The {self._schema.name} cannot be read from {self.path}: {error}.")
            return []

    def close(self) -> None:
        self._catch_up()
        self._drop_copy()
        if connection := self.__dict__.pop("_connection", None):
            connection.close()

    def _stand_in(self, error: sqlite3.Error) -> bool:
        """Whether a copy in memory has now taken the file's place."""
        if self._copy or getattr(error, "sqlite_errorcode", 0) & 0xFF not in _NO_ROOM:
            return False
        self._copy = sqlite3.connect(":memory:")
        try:
            self._connection.backup(self._copy)
        except sqlite3.Error:
            self._drop_copy()
        return self._copy is not None

    def _catch_up(self) -> None:
        if self._copy and self._backlog:
            with suppress(sqlite3.Error):
                with self._connection as connection:
                    for statement, values in self._backlog:
                        connection.execute(statement, values)
                self._drop_copy()

    def _drop_copy(self) -> None:
        if self._copy:
            self._copy.close()
        self._copy, self._backlog = None, []

    @cached_property
    def _connection(self) -> sqlite3.Connection:
        name, latest, script, _ = self._schema
        script = f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {latest}; COMMIT;"
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            try:
                version = self._checked_version()
            except _DamagedError as error:
                kept, version = set_aside(self.path), 0
                self._notify(f"The {name} file was damaged ({error}). It is kept as {kept}.")
            if version <= latest:
                connection = sqlite3.connect(self.path, _BUSY_SECONDS)
                if not version:
                    connection.executescript(script)
                return connection
            reason = "it is from a newer Gambol"
        except (OSError, sqlite3.Error) as error:
            reason = str(error)
        self._notify(f"{self.path} is left as it is, and new {name} will not be kept: {reason}.")
        self._kept, connection = False, sqlite3.connect(":memory:")
        connection.executescript(script)
        return connection

    def _checked_version(self) -> int:
        """0 for a new file."""
        with closing(sqlite3.connect(self.path, _BUSY_SECONDS)) as database:
            try:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if version == self._schema.version:
                    database.execute(self._schema.probe).fetchall()
                elif version < 1 and database.execute("SELECT 1 FROM sqlite_master").fetchone():
                    verdict = "it is some other database"
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
                    raise
                verdict = str(error)
            except UnicodeDecodeError:
                verdict = "its schema cannot be read"
        if verdict != "ok":
            raise _DamagedError(" ".join(verdict.split()))
        return max(0, int(version))
