"""Opening hours, written as `09:00-17:00` or `mon-fri 09:00-17:00`."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_DAY = timedelta(days=1)
_DAY_NAME = f"({'|'.join(DAYS)})[a-z]*"
_TIME = r"([0-9]{1,2})[:.]([0-5][0-9])"
_DASH = r"\s*[-\N{EN DASH}]\s*"
_PATTERN = re.compile(rf"(?:{_DAY_NAME}(?:{_DASH}{_DAY_NAME})?\s+)?{_TIME}{_DASH}{_TIME}")


class Hours(NamedTuple):
    days: frozenset[int]  # on which it opens; Monday is 0
    opens: timedelta  # after midnight
    lasts: timedelta


def hours_from(text: str) -> Hours:
    """Raises ValueError. Hours that end before they begin run past midnight."""
    match = _PATTERN.fullmatch(text.strip().casefold())
    if not match:
        raise ValueError(text)
    first, last, *clock = match.groups()
    opens, closes = (timedelta(hours=int(h), minutes=int(m)) for h, m in (clock[:2], clock[2:]))
    if opens >= _DAY or closes > _DAY or opens == closes:
        raise ValueError(text)
    start = DAYS.index(first or "mon")
    count = (DAYS.index(last or first or "sun") - start) % 7 + 1
    days = frozenset((start + step) % 7 for step in range(count))
    return Hours(days, opens, (closes - opens) % _DAY or _DAY)


def next_opening(hours: Sequence[Hours], now: datetime) -> datetime | None:
    """None while it is open, as with no hours it always is."""
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    starts = [
        day + each.opens
        for each in hours
        for day in (midnight + offset * _DAY for offset in range(-1, 8))
        if day.weekday() in each.days and day + each.opens + each.lasts > now
    ]
    return min(starts) if starts and min(starts) > now else None
