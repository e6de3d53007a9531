"""The kiosk's state: where the visit has got to, and all that an operator may see and do."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import partial
from typing import Any

from app.choice import Choice
from app.display.view import DisplayEvent
from app.folders import user_folders
from app.kiosk.album import Album
from app.kiosk.board import Board
from app.kiosk.booth import Booth
from app.kiosk.config import Config
from app.kiosk.hours import hours_from, next_opening
from app.kiosk.news import Ending, GameEnded, HelpCalled, News, VisitBegan, VisitEnded
from app.kiosk.offers import offers_for
from app.match import Match
from app.panels.panel import Panel
from app.screens.screen import Screen
from app.shell import Shell
from games.events import Outcome
from input.source import Health
from input.zone import Zone
from locomotion.walking.guide import KINDS as WALKING

LONGEST_VISIT = 4 * 3600.0  # s that extending may leave
_DAWN = timedelta(hours=4)  # when the day changes, so that a late night keeps its scores
_ROAMING = (*WALKING, "treadmill")  # techniques that take a visitor out of the zone
_ROAMING_ZONE = (8.0, 8.0)  # m


class Phase(StrEnum):
    CLOSED = "closed"
    ATTRACT = "attract"
    SAFETY = "safety"
    CALIBRATION = "calibration"
    LESSON = "lesson"
    GAMES = "games"
    BRIEFING = "briefing"
    PLAY = "play"
    RESULT = "result"
    INITIALS = "initials"
    GOODBYE = "goodbye"
    SET_UP = "set-up"  # the operator calibrates the input


@dataclass(slots=True)
class Visit:
    """All that is known of the visitor. It is dropped when they go."""

    left: float  # s
    seconds: float = 0.0  # so far
    idle: float = 0.0  # s since they last moved
    sensed: bool = False  # whether the input has seen them, so that it can tell when they go
    calibration: dict[str, Any] = field(default_factory=dict)
    offer: Choice | None = None  # the game chosen last
    match: Match | None = None
    entry: int | None = None  # on the board, of that match once it is over; 0 for none
    initials: str = ""


@dataclass(frozen=True, slots=True)
class Standing:
    """What an operator sees. Any thread may keep one."""

    phase: Phase
    seconds_left: float | None  # None with no visit
    game: str | None
    help_called: bool
    input: str
    health: Health
    message: str  # of the input
    visits: int  # begun since the start


class Kiosk:
    """Frame thread only. Other threads queue their wishes for one of `each_frame`."""

    def __init__(
        self,
        shell: Shell,
        config: Config,
        booth: Booth,
        screens: Mapping[Phase, Callable[["Kiosk"], Screen]],
    ) -> None:
        self.shell, self.config, self.booth, self._screens = shell, config, booth, screens
        base = replace(shell.choice, input=booth.input)
        self.offers = offers_for(config, base, booth.provides, shell.settings.moving, shell.notify)
        path = user_folders().data / "kiosk-scores.sqlite"
        self.board = Board(path, shell.notify, config.blocked_initials)
        self.album = Album(shell, (each.game for each in self.offers), config.logo)
        self.door = booth.door
        self.phase = Phase.ATTRACT
        self.visit: Visit | None = None
        self.ending: Ending | None = None  # of the last
        self.visits = self.demos = 0  # begun
        self.language = config.language
        self.help_called_at: float | None = None
        self.epoch = datetime.now()  # when the simulated clock was at 0
        self.listeners: list[Callable[[News], None]] = []
        self.each_frame: list[Callable[[], None]] = []
        # Each is shown the display's events first, and keeps one by returning true.
        self.interceptors: list[Callable[[DisplayEvent], bool]] = []
        self.covered_by: Panel | None = None
        self._hours = [hours_from(each) for each in config.opening_hours]
        self._settings = shell.settings.model_dump(exclude={"language"})

    def standing(self) -> Standing:
        visit, status = self.visit, self.booth.status
        playing = self.phase in (Phase.BRIEFING, Phase.PLAY)
        return Standing(
            self.phase,
            visit.left if visit else None,
            visit.offer.game if visit and visit.offer and playing else None,
            self.help_called_at is not None,
            self.booth.input,
            status.health,
            status.message,
            self.visits,
        )

    def extend(self, seconds: float) -> None:
        if self.visit and 0 < seconds < math.inf:
            self.visit.left = min(self.visit.left + seconds, LONGEST_VISIT)

    def end_visit(self, ending: Ending = Ending.OPERATOR) -> None:
        """Nothing of the visitor is left but their scores."""
        if not (visit := self.visit):
            return
        self.end_game(Outcome.QUIT)
        self.visit, self.ending, self.shell.match = None, ending, None
        self.tell(VisitEnded(ending, visit.seconds, self.language))
        for name, value in self._settings.items():
            setattr(self.shell.settings, name, value)
        self.shell.inputs.desk.hold_only(set())
        self.door.zone = self.booth.zone
        self.door.turn_out() if ending in (Ending.TIME_UP, Ending.OPERATOR) else self.door.let_go()
        if ending in (Ending.TIME_UP, Ending.OPERATOR, Ending.FINISHED):
            self.go(Phase.GOODBYE)
        else:
            self.rest()

    def recalibrate(self) -> None:
        """Measure the visitor again, or with no visit set the input up as `calibrate` does."""
        self.end_game(Outcome.QUIT)
        self.go(Phase.CALIBRATION if self.visit else Phase.SET_UP)

    def clear_scores(self) -> None:
        self.board.clear()
        if self.visit and self.visit.entry:
            self.visit.entry = 0

    def answer_help(self) -> None:
        self.help_called_at = None

    def quit(self) -> None:
        self.end_visit(Ending.QUIT)
        self.shell.running = False

    def cover(self, panel: Panel | None) -> None:
        """Put a panel over everything, or take it away. It gets all events, and the visit waits."""
        if self.covered_by:
            self.covered_by.close()
        self.covered_by = panel

    def call_help(self) -> None:
        if self.help_called_at is None:
            self.help_called_at = self.shell.clock.now()
            self.tell(HelpCalled())

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            listener(news)

    def go(self, phase: Phase, screen: Callable[["Kiosk"], Screen] | None = None) -> None:
        self.phase = phase
        self.shell.next_screen = partial(screen or self._screens[phase], self)

    def rest(self) -> None:
        """Go to where the kiosk waits between visits."""
        self.speak(self.config.language)
        self.go(Phase.CLOSED if self.opens() else Phase.ATTRACT)

    def speak(self, language: str) -> None:
        self.language = language
        self.shell.say.speak(language)

    def begin_visit(self) -> None:
        if self.phase is Phase.ATTRACT:
            self.visit = Visit(self.config.visit_seconds)
            self.visits += 1
            if self.door.zone and any(each.locomotion in _ROAMING for each in self.offers):
                self.door.zone = Zone(*_ROAMING_ZONE)
            self.door.let_in()
            self.tell(VisitBegan(",".join(self.booth.source.kinds)))
            self.go(Phase.SAFETY)

    def end_game(self, outcome: Outcome) -> None:
        """Put the score on the board at once, so that no crash can lose it. Only once a game."""
        visit = self.visit
        if not (visit and (match := visit.match) and visit.entry is None):
            return
        match.end(outcome)
        game, mode, score = match.choice.game, match.choice.mode_name, match.rules.score
        visit.entry = self.board.add(self.today, game, mode, score) if score > 0 else 0
        self.tell(GameEnded(game, mode, str(match.outcome), score, match.seconds))

    def seeded(self, offer: Choice) -> Choice:
        return replace(offer, seed=self.config.seed or self.today.toordinal())

    def now(self) -> datetime:
        clock = self.shell.clock
        return self.epoch + timedelta(seconds=clock.now()) if clock.simulated else datetime.now()

    @property
    def today(self) -> date:
        return (self.now() - _DAWN).date()

    def opens(self) -> datetime | None:
        """None within the opening hours."""
        return next_opening(self._hours, self.now())
