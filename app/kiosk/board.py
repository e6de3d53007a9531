"""The visitors' score table, in SQLite, and the initials that it refuses."""

from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from app.database import Database, Schema

VERSION = 1
PLACES = 5  # that are shown, and for which initials are asked
LETTERS = 3

_TABLES = """
CREATE TABLE IF NOT EXISTS board (
    id INTEGER PRIMARY KEY, day TEXT NOT NULL, game TEXT NOT NULL, mode TEXT NOT NULL,
    score INTEGER NOT NULL, initials TEXT NOT NULL DEFAULT ''
);
CREATE INDEX IF NOT EXISTS best ON board (day, game, mode, score DESC);
"""
_SCHEMA = Schema(
    "visitors' scores",
    VERSION,
    _TABLES,
    "SELECT day, game, mode, score, initials FROM board LIMIT 1",
)
# Obscenities, slurs and hate codes, in English and German.
_BLOCKED = """
ANL ASS AZZ BJ CNT COC COK CUM CUN DIC DIK DIX FAG FAP FCK FGT FKU FU FUC FUK FUQ FUX GOD HH HOE
JAP JEW JIZ KKK KYS KZ NAZ NGA NGR NIG NSU NZI PIS POO PUS SEX SHT SS SUK TIT TWT VAG WOP WTF XXX
ARS FIK FKK FOZ FTZ HJ HUR KAK NS SA SAU SSS WIX
"""


class Entry(NamedTuple):
    id: int
    score: int
    initials: str


class Board:
    def __init__(self, path: Path, notify: Callable[[str], None], blocked: Iterable[str]) -> None:
        self._database = Database(path, _SCHEMA, notify)
        self._blocked = frozenset({*_BLOCKED.split(), *blocked})
        self.changes = 0

    def add(self, day: date, game: str, mode: str, score: int) -> int:
        """Returns the entry's id, or 0 if it could not be kept."""
        statement = "INSERT INTO board (day, game, mode, score) VALUES (?, ?, ?, ?)"
        return self._write(statement, day.isoformat(), game, mode, score)

    def refuses(self, initials: str) -> bool:
        return initials in self._blocked

    def sign(self, entry: int, initials: str) -> bool:
        """False for initials that are refused."""
        if self.refuses(initials):
            return False
        self._write("UPDATE board SET initials = ? WHERE id = ?", initials, entry)
        return True

    def best(self, day: date, game: str, mode: str) -> list[Entry]:
        """Initials that have been blocked since are left out."""
        rows = self._database.read(
            "SELECT id, score, initials FROM board WHERE (day, game, mode) = (?, ?, ?) "
            "ORDER BY score DESC, id LIMIT ?",
            *(day.isoformat(), game, mode, PLACES),
        )
        return [Entry(id, score, name * (name not in self._blocked)) for id, score, name in rows]

    def clear(self) -> None:
        self._write("DELETE FROM board")

    def close(self) -> None:
        self._database.close()

    def _write(self, statement: str, *values: object) -> int:
        self.changes += 1
        return self._database.write(statement, *values)
