"""Finished games, in SQLite."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

from app.database import NOW, Database, Schema

VERSION = 1
_TABLES = f"""
CREATE TABLE IF NOT EXISTS scores (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL, mode TEXT NOT NULL, level INTEGER NOT NULL, difficulty TEXT NOT NULL,
    score INTEGER NOT NULL, stars INTEGER NOT NULL, seconds REAL NOT NULL, outcome TEXT NOT NULL,
    seed INTEGER NOT NULL, input TEXT NOT NULL, locomotion TEXT NOT NULL,
    played_at TEXT NOT NULL DEFAULT {NOW}
);
CREATE INDEX IF NOT EXISTS best ON scores (game, mode, level, difficulty, score DESC);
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
_SCHEMA = Schema("scores", VERSION, _TABLES, f"SELECT {_COLUMNS} FROM scores LIMIT 1")


class Scores:
    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._database = Database(path, _SCHEMA, notify)

    def add(self, score: Score) -> None:
        marks = ", ".join("?" * len(fields(Score)))
        self._database.write(f"INSERT INTO scores ({_COLUMNS}) VALUES ({marks})", *astuple(score))

    def best(self, game: str, mode: str, level: int, difficulty: str, count: int) -> list[Score]:
        rows = self._database.read(
            f"SELECT {_COLUMNS} FROM scores "
            "WHERE (game, mode, level, difficulty) = (?, ?, ?, ?) "
            "ORDER BY score DESC, id LIMIT ?",
            *(game, mode, level, difficulty, count),
        )
        return [Score(*row) for row in rows]

    def all(self) -> Sequence[Any]:
        return self._database.read(f"SELECT played_at, {_COLUMNS} FROM scores ORDER BY id")

    def close(self) -> None:
        self._database.close()
