"""One game of a study, against the clock of its practice or its run."""

from collections.abc import Callable

from app.match import Match
from app.panels.dialog import Item
from app.pilot import Pilot
from app.screens.live import LivePlay
from app.shell import Shell
from assets.toast import Toast
from assets.wording import clock_text
from games.events import Event, Outcome
from games.game import Collecting
from games.scene import SceneBuilder

SAVE_SECONDS = 2.0  # that a crash can lose

Saving = Callable[[float, bool, int, tuple[int, int] | None], None]


class Lap(LivePlay):
    fixed = True

    def __init__(
        self,
        shell: Shell,
        match: Match,
        pilot: Pilot,
        build: SceneBuilder | None,
        *,
        phase: str,
        seconds: float,
        save: Saving,
        go_on: Callable[[], None],
        stop: Callable[[], None],
    ) -> None:
        """`seconds` are left of the phase. `stop` ends it early, at the participant's wish."""
        super().__init__(shell, match, pilot, build)
        self._phase, self._seconds, self._save = phase, seconds, save
        self._go_on, self._stop = go_on, stop
        self._saved_at, self._shown = 0.0, -1
        self._clock = Toast(shell.display.canvas.edge(self.hud, 0, -1), 146, 17)

    def advance(self) -> list[Event]:
        events, seconds = super().advance(), self.match.seconds
        if self.match.outcome or seconds >= min(self._saved_at + SAVE_SECONDS, self._seconds):
            self._note()
        if seconds >= self._seconds:
            self._go_on()
        return events

    def show(self, dt: float) -> None:
        left = round(self._seconds - self.match.seconds)
        if self.scene and left != self._shown:
            self._shown = left
            self._clock.replace(self.shell.say(f"study.{self._phase}_left", time=clock_text(left)))
        self._clock.update(dt)
        super().show(dt)

    def restart_items(self) -> list[Item]:
        return [(self.shell.say(f"study.stop_{self._phase}"), self._stop)]

    def leave_items(self) -> list[Item]:
        return [(self.shell.say("menu.quit"), self.quit)]

    def keep_score(self) -> None:
        """A study's games stay out of the best scores."""

    def show_results(self) -> None:
        self._go_on()

    def close(self) -> None:
        if self.match.seconds > self._saved_at:
            self._note()
        super().close()

    def _note(self) -> None:
        match, rules, self._saved_at = self.match, self.match.rules, self.match.seconds
        coins = rules.collected if isinstance(rules, Collecting) else None
        self._save(match.seconds, match.outcome is Outcome.WON, rules.score, coins)
