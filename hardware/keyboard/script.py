"""A scripted keyboard: a table of `t, key, down`."""

import re
from collections import deque
from pathlib import Path

from hardware.keyboard.keys import key_named
from input.desk import KeyEvent
from input.errors import BadInputError
from input.table import NO_UNITS, Table

MAX_SECONDS = 24 * 3600.0

_DOWN = {
    **dict.fromkeys(("1", "true", "wahr", "yes", "y", "down", "press", "on"), True),
    **dict.fromkeys(("0", "false", "falsch", "no", "n", "up", "release", "off"), False),
}


class KeyScript:
    def __init__(self, path: Path) -> None:
        table = Table(path, {"key": NO_UNITS, "down": NO_UNITS}, "t,key,down")
        for name in ("key", "down"):
            if name not in table.columns:
                raise BadInputError(f"{path} lacks the column {name}. It needs t,key,down.")
        timed = [(t, _event(table, t, row)) for t, row in table.rows()]
        timed.sort(key=lambda pair: pair[0])
        self.seconds = timed[-1][0] if timed else 0.0
        self._pending = deque(timed)

    def due(self, t: float) -> list[KeyEvent]:
        """The events up to `t` seconds that have not been handed over yet."""
        events = []
        while self._pending and self._pending[0][0] <= t + 1e-9:
            events.append(self._pending.popleft()[1])
        return events


def _event(table: Table, t: float, row: list[str]) -> KeyEvent:
    name, state = table.text(row, "key"), table.text(row, "down")
    key, down = key_named(name), _DOWN.get(re.sub(r"[.,]0+$", "", state.casefold()))
    if not 0 <= t <= MAX_SECONDS:
        raise table.error(
            f"t is {table.text(row, 't')[:30] or 'empty'}. Use seconds from 0 to {MAX_SECONDS:g}"
        )
    if key is None:
        raise table.error(f"{name[:30]!r} is no key. Use names like w, space, arrow_up or escape")
    if down is None:
        raise table.error(f"down is {state[:30]!r}. Use 1 for a press and 0 for a release")
    return KeyEvent(key, down)
