"""Pad work: a coach calls punches, holds the pads for them, and swings now and then."""

from collections.abc import Sequence

from games.boxing.fighter import Result
from games.boxing.glove import Strike, Target, Zone
from games.boxing.judges import Tally
from games.boxing.ring import NAMES, Ring
from games.boxing.styles import (
    CROSS,
    JAB,
    LEFT_HOOK,
    LEFT_UP,
    LOW_CROSS,
    LOW_JAB,
    RIGHT_HOOK,
    RIGHT_UP,
    Guard,
)
from games.events import Event, Outcome
from games.game import Options, Summary
from input.command import TICK, AvatarCommand
from input.intent import Punch, Swing
from input.pose import Vec3
from input.skeleton import OUTWARD

INTRO_SECONDS, SECONDS, OUTRO_SECONDS = 3.5, 60.0, 2.5
CALL_SECONDS = (2.0, 1.6, 1.3)  # to answer a call, at each level
NEXT_SECONDS, REST_SECONDS = 0.25, 0.9  # between the calls of a drill, and between drills
SWING_TELL = 0.95  # s
PAD_RADIUS = 0.14  # m
STARS = (0.55, 0.75, 0.9)  # of the marks that could be had; the first is a pass
WRONG_PUNCH = 0.5  # of a mark, for the right hand with another kind of punch
POINTS, STREAK_POINTS, MOST_STREAK = 100, 10, 10

# A call is a punch to throw, or with True one of the coach's to get away from.
Call = tuple[Punch, bool]
_DUCK, _SLIP = (RIGHT_HOOK, True), (CROSS, True)


def _drill(*calls: Punch | Call) -> tuple[Call, ...]:
    return tuple((each, False) if isinstance(each, Punch) else each for each in calls)


# Each level works through the first `DRILLS_AT` in order, and then draws from them.
DRILLS = (
    *(_drill(JAB), _drill(CROSS), _drill(JAB, CROSS), _drill(LEFT_HOOK)),
    *(_drill(_DUCK, LOW_CROSS), _drill(RIGHT_UP), _drill(_SLIP, RIGHT_HOOK)),
    *(_drill(JAB, CROSS, LEFT_HOOK), _drill(LOW_JAB, CROSS, _DUCK), _drill(LEFT_UP, CROSS)),
    _drill(JAB, CROSS, _SLIP, RIGHT_UP, LEFT_HOOK),
    _drill(LOW_CROSS, LEFT_HOOK, _DUCK, RIGHT_HOOK, JAB),
)
DRILLS_AT = (7, 10, 12)


def _pad(punch: Punch) -> Vec3:
    """In the coach's axes. The right pad meets the right glove, across the body."""
    height = -0.42 if punch.low else -0.1 if punch.swing is Swing.UPPERCUT else -0.07
    return (0.07 * OUTWARD[punch.side], 0.24, height)


class Training(Ring):
    def __init__(self, options: Options) -> None:
        super().__init__(options, stature=0.98, circles=0.12)
        self.tally = Tally()
        self.call: Call | None = None
        self.calls = self.streak = self.best_streak = 0
        self.marks = 0.0
        self.clock = SECONDS
        self.allowed = CALL_SECONDS[options.level - 1] * self.handicap.tell
        self.left = INTRO_SECONDS  # s for this call, or until the next
        self._drill: list[Call] = []
        self._drills = 0

    @property
    def begun(self) -> bool:
        return self._drills > 0

    @property
    def share(self) -> float:
        return self.marks / max(1, self.calls)

    def tick(self, command: AvatarCommand) -> list[Event]:
        events: list[Event] = []
        strikes = self._move_player(command, self.begun, self._targets, events)
        self.fighter.standoff, self.fighter.guard = 0.1, Guard.OPEN
        result = self.fighter.tick(measuring=not self.begun)
        self.left -= TICK * self.player.seen
        if not self.clock:
            if self.left <= 0:
                self.outcome = Outcome.WON if self.share >= STARS[0] else Outcome.LOST
            return events
        for strike in strikes:
            self._take(strike, events)
        if result:
            events.append(Event(result, self.player.head, rumble=0.4 * (result != Result.DODGED)))
            self._mark({Result.DODGED: 1.0, Result.BLOCKED: WRONG_PUNCH}.get(result, 0.0), events)
        elif self.left <= 0 and not self.fighter.blow:
            if self.call:
                self._mark(0.0, events)
            else:
                self._next_call(events)
        self.clock = max(0.0, self.clock - TICK * self.begun)
        if not self.clock:
            self.call, self.left = None, OUTRO_SECONDS
            self.fighter.blow, self.fighter.held = None, {}
            events.append(Event("won" if self.share >= STARS[0] else "lost"))
        return events

    def summary(self) -> Summary:
        return Summary(
            sum(self.share >= least for least in STARS) * (self.outcome is Outcome.WON),
            {
                "boxing.answered": f"{self.share:.0%}",
                "boxing.streak": str(self.best_streak),
                "boxing.landed": f"{self.tally.landed} / {self.tally.thrown}",
                "boxing.fastest": f"{self.tally.fastest:.1f} m/s",
            },
        )

    def state(self) -> tuple[object, ...]:
        drill = (self.call, self._drill, self.left, self.clock, self.marks, self.streak)
        return (self.player.state(), self.fighter.state(), *drill, self.tally)

    def _targets(self, swing: Swing) -> Sequence[Target]:
        if not self.call or self.call[1]:
            return ()
        fighter = self.fighter
        pad = fighter.place(fighter.gloves[self.call[0].side])
        return [Target(Zone.BODY if self.call[0].low else Zone.HEAD, pad, PAD_RADIUS)]

    def _next_call(self, events: list[Event]) -> None:
        if not self._drill:
            known = DRILLS[: DRILLS_AT[self.options.level - 1]]
            fresh = self._drills < len(known)
            self._drill = list(known[self._drills] if fresh else self.chance.choice(known[2:]))
            events += [Event("bell", index=1)] * (not self.begun)
            self._drills += 1
        punch, swung = self.call = self._drill.pop(0)
        self.left = self.allowed
        if swung:
            self.fighter.wind_up(punch, SWING_TELL * self.handicap.tell)
            self.left = 0.0
        else:
            self.fighter.held = {punch.side: _pad(punch)}
        events.append(Event("tell" if swung else "call", self.fighter.place(_pad(punch))))

    def _take(self, strike: Strike, events: list[Event]) -> None:
        if strike.target is None:
            self.tally.thrown += 1
            self.tally.fastest = max(self.tally.fastest, strike.speed)
        elif self.call:
            wanted, name = self.call[0], self.name_of(strike)
            self.tally.landed += 1
            self.tally.kinds[name] += 1
            events.append(
                Event("pad", strike.at, NAMES.index(name), min(1.0, strike.power), strike.side)
            )
            mark = 1.0 if strike.swing is wanted.swing else WRONG_PUNCH
            self._mark(mark * (strike.side == wanted.side), events, 0.5 + strike.power / 2)

    def _mark(self, mark: float, events: list[Event], vigour: float = 1.0) -> None:
        self.calls += 1
        self.marks += mark
        self.streak = self.streak + 1 if mark else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.score += round(
            mark * (POINTS * vigour + STREAK_POINTS * min(self.streak, MOST_STREAK))
        )
        self.call, self.fighter.held = None, {}
        self.left = NEXT_SECONDS if self._drill else REST_SECONDS
        events.append(Event("perfect" if mark == 1 else "near" if mark else "missed"))
