"""Finished games, in SQLite. Trouble with the file is reported, and never stops play."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import astuple, dataclass, fields
from functools import cached_property
from pathlib import Path

from app.folders import set_aside

VERSION = 1  # kept in the database's user_version
_BUSY_SECONDS = 2.0
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS scores (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL, mode TEXT NOT NULL, level INTEGER NOT NULL, difficulty TEXT NOT NULL,
    score INTEGER NOT NULL, stars INTEGER NOT NULL, seconds REAL NOT NULL, outcome TEXT NOT NULL,
    seed INTEGER NOT NULL, input TEXT NOT NULL, locomotion TEXT NOT NULL,
    played_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);
CREATE INDEX IF NOT EXISTS best ON scores (game, mode, level, difficulty, score DESC);
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass(frozen=True, slots=True)
class Score:
    game: str
    mode: str
    level: int
    difficulty: str
    score: int
    stars: int
    seconds: float
    outcome: str
    seed: int
    input: str
    locomotion: str


_COLUMNS = ", ".join(field.name for field in fields(Score))
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _DamagedError(Exception):
    pass


class Scores:
    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._path, self._notify = path, notify

    def add(self, score: Score) -> None:
        values = astuple(score)
        try:
            with self._database as database:
                marks = ", ".join("?" * len(values))
                database.execute(f"INSERT INTO scores ({_COLUMNS}) VALUES ({marks})", values)
        except sqlite3.Error as error:
            self._notify(f"The score was not saved to {self._path}: {error}.")

    def best(self, game: str, mode: str, level: int, difficulty: str, count: int) -> list[Score]:
        try:
            rows = self._database.execute(
                f"SELECT {_COLUMNS} FROM scores "
                "WHERE (game, mode, level, difficulty) = (?, ?, ?, ?) "
                "ORDER BY score DESC, id LIMIT ?",
                (game, mode, level, difficulty, count),
            )
            return [Score(*row) for row in rows]
        except sqlite3.Error as error:
            self._notify(f"Scores cannot be read from {self._path}: {error}.")
            return []

    def close(self) -> None:
        if database := self.__dict__.pop("_database", None):
            database.close()

    @cached_property
    def _database(self) -> sqlite3.Connection:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            try:
                version = self._checked_version()
            except _DamagedError as error:
                kept, version = set_aside(self._path), 0
                self._notify(f"The scores file was damaged ({error}). It is kept as {kept}.")
            if version <= VERSION:
                database = sqlite3.connect(self._path, _BUSY_SECONDS)
                if not version:
                    database.executescript(_SCHEMA)
                return database
            reason = "it is from a newer Gambol"
        except (OSError, sqlite3.Error) as error:
            reason = str(error)
        self._notify(f"{self._path} is left as it is, and new scores will not be kept: {reason}.")
        database = sqlite3.connect(":memory:")
        database.executescript(_SCHEMA)
        return database

    def _checked_version(self) -> int:
        """0 for a new file."""
        with closing(sqlite3.connect(self._path, _BUSY_SECONDS)) as database:
            try:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
                if version == VERSION:
                    database.execute(f"SELECT {_COLUMNS} FROM scores LIMIT 1").fetchall()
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
