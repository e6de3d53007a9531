"""Works the panels from any source that has buttons or sticks."""

from collections.abc import Sequence

from input.body import MOVE_STICK, PANEL_BUTTONS, Body

_PUSHED, _RELEASED = 0.65, 0.4  # of a stick's travel


class Remote:
    def __init__(self) -> None:
        self._down: frozenset[str] | None = None

    def presses(self, samples: Sequence[Body]) -> list[str]:
        """Each panel button that went down. One that was down from the start does not count."""
        presses = []
        for body in samples:
            x, y = body.stick(MOVE_STICK)
            pushes = {"right": x, "left": -x, "up": y, "down": -y}
            before = self._down or frozenset()
            down = (body.buttons & PANEL_BUTTONS).union(
                way
                for way, push in pushes.items()
                if push > (_RELEASED if way in before else _PUSHED)
            )
            if self._down is not None:
                presses += sorted(down - before)
            self._down = down
        return presses
