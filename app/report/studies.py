"""The report's section for each study."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, stdev
from typing import Any

from app.report import charts
from app.report.markup import element, gallery, table

# The column, its title, what it is multiplied by, and the top of its chart.
_MEASURES = (
    ("laps", "Laps finished", 1, None),
    ("lap_s", "Lap time (s)", 1, None),
    ("coin_share", "Coins a lap (%)", 100, 100),
    ("sickness", "Sickness (1 to 10)", 1, 10),
    ("presence", "Presence (1 to 10)", 1, 10),
    ("fun", "Fun (1 to 10)", 1, 10),
)
_ABOUT = (
    "{game}, {mode}, level {level}, {difficulty}; {practice_s:g} s of practice and a run of "
    "{run_s:g} s. Participants: {participants}. Bars are means and dots are participants; "
    "the table gives mean ± standard deviation. Trials count once their questions are answered "
    "({waiting} not yet). Lap time and coins are of finished laps."
)


def section(plan: Mapping[str, Any], trials: Sequence[Any]) -> Iterator[str]:
    answered = [each for each in trials if each["fun"] is not None]
    groups = {
        name: [each for each in answered if each["technique"] == name]
        for name in plan["techniques"]
    }
    measures = {
        (title, top): {
            name: [each[column] * gain for each in group if each[column] is not None]
            for name, group in groups.items()
        }
        for column, title, gain, top in _MEASURES
    }
    people = len({each["participant"] for each in trials})
    yield element("h2", f"Study: {plan['name']}")
    yield element(
        "p", _ABOUT.format(**plan, participants=people, waiting=len(trials) - len(answered))
    )
    yield gallery(
        charts.means(title, values, top)
        for (title, top), values in measures.items()
        if any(values.values())
    )
    yield table(
        ["Technique", "Trials", *(title for title, _ in measures)],
        (
            [name, len(group), *(_summary(each[name]) for each in measures.values())]
            for name, group in groups.items()
        ),
    )
    if said := [
        [each[key] for key in ("participant", "technique", "comment")]
        for each in trials
        if each["comment"]
    ]:
        yield table(["Participant", "Technique", "Comment"], said)


def _summary(values: Sequence[float]) -> str:
    if len(values) < 2:
        return f"{values[0]:.1f}" if values else "none"
    return f"{mean(values):.1f} ± {stdev(values):.1f}"
