"""Everything that studies have measured, in SQLite, saved as it happens."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from app.database import NOW, Database, Schema
from app.study.plan import Plan

SCHEMA = Schema(
    "studies",
    1,
    f"""
    CREATE TABLE IF NOT EXISTS studies (name TEXT PRIMARY KEY, plan TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS trials (
        id INTEGER PRIMARY KEY,
        study TEXT NOT NULL, participant TEXT NOT NULL COLLATE NOCASE, place INTEGER NOT NULL,
        technique TEXT NOT NULL, input TEXT NOT NULL,
        sickness INTEGER, presence INTEGER, fun INTEGER,
        comment TEXT NOT NULL DEFAULT '', done INTEGER NOT NULL DEFAULT 0,
        enrolled_at TEXT NOT NULL DEFAULT {NOW},
        UNIQUE (study, participant, place)
    );
    CREATE TABLE IF NOT EXISTS laps (
        id INTEGER PRIMARY KEY, trial INTEGER NOT NULL REFERENCES trials, phase TEXT NOT NULL,
        seconds REAL NOT NULL DEFAULT 0, finished INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0, collected INTEGER, available INTEGER
    );
    """,
    "SELECT plan, comment, available FROM studies, trials, laps LIMIT 1",
)
PRACTICE, RUN = "practice", "run"

_RESULTS = f"""
    SELECT study, participant, place, technique, input, done, enrolled_at,
        coalesce(sum(finished), 0) AS laps, coalesce(sum(seconds), 0) AS run_s,
        avg(CASE WHEN finished THEN seconds END) AS lap_s,
        avg(CASE WHEN finished THEN 1.0 * collected / available END) AS coin_share,
        sickness, presence, fun, comment
    FROM trials LEFT JOIN laps ON trial = trials.id AND phase = '{RUN}'
    GROUP BY trials.id ORDER BY trials.id
"""
_LAPS = """
    SELECT study, participant, technique, phase, seconds, finished, score, collected, available
    FROM laps JOIN trials ON trial = trials.id ORDER BY laps.id
"""


class Trial(NamedTuple):
    """One participant with one technique."""

    id: int
    participant: str
    place: int  # from 1
    technique: str
    sickness: int | None
    presence: int | None
    fun: int | None
    comment: str


class StudyLog:
    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.database = Database(folder / "studies.sqlite", SCHEMA, notify)

    def plans(self) -> dict[str, dict[str, Any]]:
        rows = self.database.read("SELECT name, plan FROM studies ORDER BY rowid")
        return {name: json.loads(plan) for name, plan in rows}

    def participants(self, study: str) -> dict[str, bool]:
        """In the order in which they came, each with whether they have finished."""
        query = (
            "SELECT participant, min(done) FROM trials WHERE study = ? GROUP BY 1 ORDER BY min(id)"
        )
        return {code: bool(done) for code, done in self.database.read(query, study)}

    def enrol(self, plan: Plan, participant: str, source: str) -> None:
        """Nothing changes for someone who is enrolled already."""
        write, order = self.database.write, plan.order(len(self.participants(plan.name)))
        write("INSERT OR IGNORE INTO studies VALUES (?, ?)", plan.name, json.dumps(asdict(plan)))
        write(
            "INSERT OR IGNORE INTO trials (study, participant, input, place, technique) "
            "SELECT ?, ?, ?, key + 1, value FROM json_each(?)",
            *(plan.name, participant, source, json.dumps(order)),
        )

    def next_trial(self, study: str, participant: str) -> Trial | None:
        rows = self.database.read(
            f"SELECT {', '.join(Trial._fields)} FROM trials "
            "WHERE study = ? AND participant = ? AND NOT done ORDER BY place",
            *(study, participant),
        )
        return Trial(*rows[0]) if rows else None

    def answer(self, trial: Trial, column: str, value: int | str) -> None:
        self.database.write(f"UPDATE trials SET {column} = ? WHERE id = ?", value, trial.id)

    def seconds(self, trial: Trial, phase: str) -> float:
        query = "SELECT total(seconds) FROM laps WHERE trial = ? AND phase = ?"
        return float(sum(row[0] for row in self.database.read(query, trial.id, phase)))

    def begin_lap(self, trial: Trial, phase: str) -> int:
        return self.database.write("INSERT INTO laps (trial, phase) VALUES (?, ?)", trial.id, phase)

    def update_lap(
        self, lap: int, seconds: float, finished: bool, score: int, coins: tuple[int, int] | None
    ) -> None:
        self.database.write(
            "UPDATE laps SET (seconds, finished, score, collected, available) = (?, ?, ?, ?, ?) "
            "WHERE id = ?",
            *(round(seconds, 3), finished, score, *(coins or (None, None)), lap),
        )

    def results(self) -> Sequence[Any]:
        """A row a trial. Only the timed run's finished laps count toward lap time and coins."""
        return self.database.read(_RESULTS)

    def laps(self) -> Sequence[Any]:
        return self.database.read(_LAPS)
