"""The report's section on the kiosk: who came when, what they played, and what went wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, median
from typing import Any

from app.operator.visit_log import Incident
from app.report import charts
from app.report.markup import element, figures, gallery, table
from assets.wording import Messages, clock_text

UNFINISHED = "unfinished"
LATEST_INCIDENTS = 100
_BARS = 12  # of the lengths, at most
_TROUBLE = {
    Incident.DEVICE_FAULT: "Device faults",
    Incident.RESTART: "Restarts",
    Incident.GAME_ERROR: "Game errors",
    Incident.HELP: "Calls for help",
}

Rows = Sequence[Any]


def by_hour(tables: Mapping[str, Rows]) -> list[dict[str, object]]:
    """A row for each hour of each day in which something happened."""
    counts = {"visits": Counter(each["started_at"][:13] for each in tables["visits"])}
    counts["games"] = Counter(each["ended_at"][:13] for each in tables["plays"])
    for kind, title in _TROUBLE.items():
        hours = (each["at"][:13] for each in tables["incidents"] if each["kind"] == kind)
        counts[title.lower().replace(" ", "_")] = Counter(hours)
    return [
        {"day": hour[:10], "hour": hour[11:]} | {name: each[hour] for name, each in counts.items()}
        for hour in sorted(set().union(*counts.values()))
    ]


def section(tables: Mapping[str, Rows]) -> Iterator[str]:
    visits, plays, incidents = tables["visits"], tables["plays"], tables["incidents"]
    if not (visits or incidents):
        return
    say, kinds = Messages(), Counter(each["kind"] for each in incidents)
    games: dict[str, list[Any]] = {}
    for each in plays:
        games.setdefault(say.get(f"{each['game']}.title", each["game"]), []).append(each)
    games = dict(sorted(games.items(), key=lambda item: -len(item[1])))
    lengths = _lengths(visits)
    yield element("h2", "Kiosk")
    yield figures(
        {"Visits": len(visits), "Games": len(plays), "Median visit": _median(lengths)}
        | {title: kinds[kind] for kind, title in _TROUBLE.items()}
    )
    drawn = {
        "Visits by hour": _hours([each["started_at"] for each in visits]),
        "Games played": {name: len(rows) for name, rows in games.items()},
        "Visits by length (minutes)": _histogram(lengths),
        "How visits ended": dict(Counter(each["ending"] for each in visits).most_common(11)),
    }
    for kind in (Incident.DEVICE_FAULT, Incident.RESTART):
        times = [each["at"] for each in incidents if each["kind"] == kind]
        drawn[f"{_TROUBLE[kind]} by hour"] = _hours(times, [each["started_at"] for each in visits])
    yield gallery(charts.counts(title, values) for title, values in drawn.items() if values)
    yield element("p", "Hours are the kiosk's own, summed over all days.")
    yield table(["Day", "Visits", "Games", "Median visit", *_TROUBLE.values()], _days(tables))
    if games:
        yield table(
            ["Game", "Played", "Won", "Mean length", "Best score"],
            (_game(name, rows) for name, rows in games.items()),
        )
    if incidents:
        latest = incidents[: -LATEST_INCIDENTS - 1 : -1]
        yield element("h3", f"Incidents: the latest {len(latest)} of {len(incidents)}")
        yield table(
            ["When", "What", "Detail"],
            ([each["at"][:19].replace("T", " "), each["kind"], each["detail"]] for each in latest),
        )


def _lengths(visits: Rows) -> list[float]:
    """A visit that a crash cut short has none."""
    return [each["seconds"] for each in visits if each["ending"] != UNFINISHED]


def _median(lengths: Sequence[float]) -> str:
    return clock_text(median(lengths)) if lengths else "none"


def _hours(times: Sequence[str], span: Sequence[str] = ()) -> dict[str, int]:
    """Every hour from the first to the last, of these times and of `span`."""
    if not times:
        return {}
    counts, seen = Counter(at[11:13] for at in times), {at[11:13] for at in (*times, *span)}
    hours = (f"{hour:02}" for hour in range(24))
    return {hour: counts[hour] for hour in hours if min(seen) <= hour <= max(seen)}


def _histogram(lengths: Sequence[float]) -> dict[str, int]:
    if not lengths:
        return {}
    longest = int(max(lengths) // 60)
    width = longest // _BARS + 1  # minutes
    counts = Counter(int(each // 60) // width for each in lengths)
    bars = range(longest // width + 1)
    return {f"{bar * width}\N{EN DASH}{(bar + 1) * width}": counts[bar] for bar in bars}


def _game(name: str, plays: Rows) -> list[object]:
    won = sum(each["outcome"] == "won" for each in plays)
    length = clock_text(mean(each["seconds"] for each in plays))
    return [name, len(plays), won, length, max(each["score"] for each in plays)]


def _days(tables: Mapping[str, Rows]) -> Iterator[list[object]]:
    visits: dict[str, list[Any]] = {}
    for each in tables["visits"]:
        visits.setdefault(each["started_at"][:10], []).append(each)
    games = Counter(each["ended_at"][:10] for each in tables["plays"])
    trouble = Counter((each["at"][:10], each["kind"]) for each in tables["incidents"])
    for day in sorted({*visits, *games, *(day for day, _ in trouble)}):
        came = visits.get(day, [])
        counts = (trouble[day, kind] for kind in _TROUBLE)
        yield [day, len(came), games[day], _median(_lengths(came)), *counts]
