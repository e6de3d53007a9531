"""What happened at a kiosk, in SQLite, saved as it happens. Nothing in it tells who came."""

from collections.abc import Callable, Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from app.database import Database, Schema

SCHEMA = Schema(
    "visits",
    1,
    """
    CREATE TABLE IF NOT EXISTS visits (
        id INTEGER PRIMARY KEY, started_at TEXT NOT NULL, input TEXT NOT NULL,
        seconds REAL NOT NULL DEFAULT 0, ending TEXT NOT NULL DEFAULT 'unfinished'
    );
    CREATE TABLE IF NOT EXISTS plays (
        id INTEGER PRIMARY KEY, visit INTEGER NOT NULL REFERENCES visits, ended_at TEXT NOT NULL,
        game TEXT NOT NULL, mode TEXT NOT NULL,
        seconds REAL NOT NULL, outcome TEXT NOT NULL, score INTEGER NOT NULL
    );
    CREATE TABLE IF NOT EXISTS incidents (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, kind TEXT NOT NULL, detail TEXT NOT NULL
    );
    """,
    "SELECT ending, score, detail FROM visits, plays, incidents LIMIT 1",
)
MAX_DETAIL = 300  # characters


class Incident(StrEnum):
    DEVICE_FAULT = "device fault"
    DEVICE_BACK = "device back"
    GAME_ERROR = "game error"
    RESTART = "restart"
    HELP = "call for help"
    OPERATOR = "operator"


def local_time() -> datetime:
    return datetime.now().astimezone()


class VisitLog:
    """Times are the kiosk's own, with their offset, so a report made elsewhere keeps its hours."""

    def __init__(
        self,
        folder: Path,
        notify: Callable[[str], None],
        now: Callable[[], datetime] = local_time,
    ) -> None:
        self._database = Database(folder / "visits.sqlite", SCHEMA, notify)
        self._now = now
        self._visit = 0  # the row of the one in progress

    def begin(self, source: str) -> None:
        self._visit = self._database.write(
            "INSERT INTO visits (started_at, input) VALUES (?, ?)", self._stamp(), source
        )

    def played(self, game: str, mode: str, seconds: float, outcome: str, score: int) -> None:
        self._database.write(
            "INSERT INTO plays (visit, ended_at, game, mode, seconds, outcome, score) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(self._visit, self._stamp(), game, mode, round(seconds, 1), outcome, score),
        )

    def end(self, seconds: float, ending: str) -> None:
        self._database.write(
            "UPDATE visits SET (seconds, ending) = (?, ?) WHERE id = ?",
            *(round(seconds, 1), ending, self._visit),
        )
        self._visit = 0

    def note(self, kind: Incident, detail: str = "") -> None:
        text = " ".join(detail.split())[:MAX_DETAIL].encode(errors="replace").decode()
        self._database.write(
            "INSERT INTO incidents (at, kind, detail) VALUES (?, ?, ?)", self._stamp(), kind, text
        )

    def visits_today(self) -> int:
        query = "SELECT count(*) FROM visits WHERE substr(started_at, 1, 10) = ?"
        return sum(row[0] for row in self._database.read(query, self._now().date().isoformat()))

    def latest_trouble(self) -> str:
        """Today's last restart or game error, with its time."""
        rows = self._database.read(
            "SELECT substr(at, 12, 5) || ' ' || detail FROM incidents "
            "WHERE kind IN (?, ?) AND substr(at, 1, 10) = ? ORDER BY id DESC LIMIT 1",
            *(Incident.RESTART, Incident.GAME_ERROR, self._now().date().isoformat()),
        )
        return "".join(row[0] for row in rows)

    def tables(self) -> dict[str, Sequence[Any]]:
        return {
            name: self._database.read(f"SELECT * FROM {name} ORDER BY id")
            for name in ("visits", "plays", "incidents")
        }

    def close(self) -> None:
        self._database.close()

    def _stamp(self) -> str:
        return self._now().isoformat(timespec="seconds")
