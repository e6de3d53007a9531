"""Works a page with one movement: the highlight goes round, and that movement picks."""

from collections.abc import Sequence

from app.kiosk.page import Page
from input.command import TICK

HOLD_SECONDS = 2.0  # on each row or control
LATE_SECONDS = 0.35  # for which a movement still counts for the one before
DEAF_SECONDS = 0.6  # after a page opens or a pick, while the movement is finished
ROUNDS = 2  # of a row, before it goes back to the rows


class Scanner:
    def __init__(self) -> None:
        self._page: Page | None = None
        self._row: Sequence[int] = ()
        self._age = 0.0

    def work(self, page: Page, nudged: bool) -> None:
        """Once a tick."""
        if page is not self._page:
            self._page, self._row, self._age = page, (), 0.0
        if not page.controls:
            return
        self._age += TICK
        if self._row and self._age > DEAF_SECONDS + ROUNDS * len(self._row) * HOLD_SECONDS:
            self._row, self._age = (), 0.0
        picks = nudged and self._age > DEAF_SECONDS
        singly = [[index] for index in self._row or range(len(page.controls))]
        stops = singly if self._row else page.rows or singly
        since = max(0.0, self._age - DEAF_SECONDS - LATE_SECONDS * picks)
        page.lit_row = lit = stops[int(since / HOLD_SECONDS) % len(stops)]
        page.focus = min(lit[0], len(page.controls) - 1)
        if picks:
            self._row, self._age = lit if len(lit) > 1 else (), 0.0
            if len(lit) == 1:
                page.press("accept")

    def forget(self) -> None:
        self._page = None
