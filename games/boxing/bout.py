"""A bout: rounds and the bell, punches and blows, counts, and the verdict."""

from collections.abc import Sequence
from enum import StrEnum

from games import two_minutes
from games.boxing import judges, opponent, player
from games.boxing.fighter import Result
from games.boxing.glove import Strike, Target, Zone
from games.boxing.judges import Tally
from games.boxing.opponent import Doing, Opponent
from games.boxing.ring import NAMES, Ring
from games.boxing.styles import STYLES, Guard
from games.events import Event, Outcome
from games.game import Options, Summary
from input.command import TICK, AvatarCommand
from input.intent import Punch, Swing

ROUNDS, ROUND_SECONDS, WARNING_SECONDS = 3, 60.0, 10.0
BRIEF_SECONDS = 90.0  # of the two-minute version's one round
INTRO_SECONDS, BREAK_SECONDS, VERDICT_SECONDS = 3.5, 8.0, 4.5
COUNT_SECONDS, FALL_SECONDS, STANDING_COUNT, OUT = 0.8, 0.7, 8, 10
MOST_FALLS = 3  # The third ends the bout.
PUMPS = 4  # punches that it takes the player to get up, for each time that they have been down
RESTORED = (0.7, 0.5)  # shares of full health, after a first count and a second
BREAK_HEALING = 20.0

DAMAGE = {"jab": 2.1, "cross": 3.1, "hook": 3.6, "uppercut": 4.0}  # at a power of 1
TO_THE_BODY, COUNTERED = 0.8, 1.5
CLEAN = 0.2  # the least power that does anything
CAUGHT_PUNCHING, PUNCHING_SECONDS = 1.35, 0.35
CHIP, BROKEN_CHIP, BLOCK_COST, WINDING = 0.12, 0.6, 0.1, 0.2

POINTS, DODGE_POINTS, FLOOR_POINTS, WIN_POINTS, SECOND_POINTS = 10, 50, 500, 1500, 10


class Phase(StrEnum):
    INTRO = "intro"
    FIGHT = "fight"
    COUNT = "count"
    BREAK = "break"
    VERDICT = "verdict"


class Verdict(StrEnum):
    KNOCKOUT = "knockout"
    STOPPAGE = "stoppage"
    UNANIMOUS = "unanimous"
    SPLIT = "split"
    DRAW = "draw"


class Bout(Ring):
    def __init__(self, options: Options) -> None:
        style = STYLES[options.level - 1]
        super().__init__(options, style.stature, style.circles)
        self.opponent = Opponent(self.fighter, style, self.handicap, self.chance)
        self.phase, self.phase_seconds = Phase.INTRO, 0.0
        self.brief = two_minutes.is_brief(options)
        self.scheduled, self._round_seconds = (
            (1, BRIEF_SECONDS) if self.brief else (ROUNDS, ROUND_SECONDS)
        )
        self.clock = self._round_seconds
        self.rounds = [(Tally(), Tally())]  # the player's and the opponent's, so far
        self.count = self.pumps_left = 0
        self.verdict: Verdict | None = None
        self.winning = False  # by that verdict
        self._rises_at = OUT + 1

    def tallies(self) -> tuple[Tally, Tally]:
        ours, theirs = zip(*self.rounds, strict=True)
        return judges.total(ours), judges.total(theirs)

    def tick(self, command: AvatarCommand) -> list[Event]:
        events: list[Event] = []
        fighting = self.phase is Phase.FIGHT
        strikes = self._move_player(command, fighting, self._targets, events)
        self.phase_seconds += TICK
        blow = self.fighter.blow
        measuring = self.phase in (Phase.INTRO, Phase.BREAK)
        result = self.fighter.tick(measuring, planted=self.opponent_down)
        if fighting:
            for strike in strikes:
                self._take(strike, events)
            if blow and result:
                self._receive(blow.punch, result, events)
            self._fight(result, events)
        elif self.phase is Phase.COUNT:
            self._count(strikes, events)
        else:
            self._wait(events)
        if self.brief and not self.verdict:  # Counts and waiting must not make it overrun.
            left = two_minutes.SECONDS - VERDICT_SECONDS - (self.ticks + 2) * TICK
            self.clock = max(0.0, min(self.clock, left))
            if left <= 0:
                self._go_to_the_cards(events)
        return events

    def summary(self) -> Summary:
        ours, theirs = self.tallies()
        stopped = self.verdict in (Verdict.KNOCKOUT, Verdict.STOPPAGE)
        won = self.outcome is Outcome.WON
        return Summary(
            won * (1 + stopped + (not ours.floored)),
            {
                "boxing.landed": f"{ours.landed} / {ours.thrown}",
                "boxing.fastest": f"{ours.fastest:.1f} m/s",
                "boxing.defended": f"{ours.defended} / {theirs.thrown}",
                "boxing.knockdowns": f"{theirs.floored} : {ours.floored}",
            },
        )

    def state(self) -> tuple[object, ...]:
        bodies = (self.player.state(), self.fighter.state(), self.opponent.state())
        return (*bodies, self.phase, self.phase_seconds, self.clock, self.count, self.rounds)

    def _targets(self, swing: Swing) -> Sequence[Target]:
        return self.fighter.targets(swing) if self.phase is Phase.FIGHT else ()

    def _enter(self, phase: Phase) -> None:
        self.phase, self.phase_seconds = phase, 0.0
        self.opponent.reset()
        self.fighter.guard, self.fighter.standoff = Guard.OPEN, 1.0

    def _wait(self, events: list[Event]) -> None:
        if self.phase is Phase.VERDICT:
            if self.phase_seconds >= VERDICT_SECONDS:
                self.outcome = Outcome.WON if self.winning else Outcome.LOST
        elif not self.player.seen:
            self.phase_seconds = 0.0
        elif self.phase_seconds >= (INTRO_SECONDS if self.phase is Phase.INTRO else BREAK_SECONDS):
            if self.phase is Phase.BREAK:
                self.rounds.append((Tally(), Tally()))
                self.player.health = min(player.HEALTH, self.player.health + BREAK_HEALING)
                self.opponent.health = min(opponent.HEALTH, self.opponent.health + BREAK_HEALING)
            self.clock = self._round_seconds
            self._enter(Phase.FIGHT)
            events.append(Event("bell", index=len(self.rounds)))

    def _take(self, strike: Strike, events: list[Event]) -> None:
        (ours, theirs), rival = self.rounds[-1], self.opponent
        if strike.target is None:
            ours.thrown += 1
            ours.fastest = max(ours.fastest, strike.speed)
            self.player.spend(player.PUNCH_COST)
            return
        zone, power = strike.target.zone, strike.power * self.player.vigour
        if self.fighter.guard.covers(strike.swing, zone):
            theirs.defended += 1
            self.player.spend(player.WASTED_COST)
            events.append(Event("parried", strike.at, rumble=0.35, side=strike.side))
            rival.parry(events)
        elif power < CLEAN:
            events.append(Event("feeble", strike.at, rumble=0.15, side=strike.side))
        else:
            name, counter = self.name_of(strike), rival.doing is Doing.RECOVERING
            damage = DAMAGE[name] * power * (COUNTERED if counter else 1.0)
            damage *= TO_THE_BODY if zone is Zone.BODY else 1.0
            self.fighter.knock(strike.way, power * (0.4 if zone is Zone.BODY else 1.0))
            felt = min(1.0, 0.3 + 0.7 * power)
            events.append(Event(f"hit {zone}", strike.at, NAMES.index(name), felt, strike.side))
            events += [Event("counter", strike.at)] * counter
            ours.damage += rival.suffer(strike, zone, damage, events)
            ours.landed += 1
            ours.kinds[name] += 1
            self.score += round(POINTS * damage)

    def _receive(self, punch: Punch, result: Result, events: list[Event]) -> None:
        (ours, theirs), us = self.rounds[-1], self.player
        damage = self.opponent.damage_of(punch)
        theirs.thrown += 1
        if result is Result.LANDED:
            damage *= CAUGHT_PUNCHING if us.rested < PUNCHING_SECONDS else 1.0
            theirs.landed += 1
            us.spend(WINDING * punch.low)
        elif result is Result.BLOCKED:
            damage *= CHIP if us.stamina > BLOCK_COST else BROKEN_CHIP
            us.spend(BLOCK_COST)
        else:
            damage = 0.0
            self.score += DODGE_POINTS
        ours.defended += result is not Result.LANDED
        theirs.damage += damage
        us.health = max(0.0, us.health - damage)
        at = self.fighter.place(self.fighter.gloves[punch.side])
        rumble = {Result.LANDED: 1.0, Result.BLOCKED: 0.45, Result.DODGED: 0.0}[result]
        self.viewpoint.jolt(punch, rumble)
        events.append(Event(result, at, int(punch.low), rumble))

    def _fight(self, result: Result | None, events: list[Event]) -> None:
        before, self.clock = self.clock, max(0.0, self.clock - TICK)
        if self.clock <= WARNING_SECONDS < before:
            events.append(Event("clapper"))
        if not (self.opponent.health and self.player.health):
            self._fall(events)
        elif self.clock:
            self.opponent.think(result, events)
        elif len(self.rounds) < self.scheduled:
            self._enter(Phase.BREAK)
            events.append(Event("time"))
        else:
            self._go_to_the_cards(events)

    def _go_to_the_cards(self, events: list[Event]) -> None:
        cards = judges.totals(self.rounds)
        won, lost = sum(a > b for a, b in cards), sum(a < b for a, b in cards)
        verdict = {3: Verdict.UNANIMOUS, 2: Verdict.SPLIT}.get(max(won, lost), Verdict.DRAW)
        self._decide(verdict, won >= 2, events)

    def _fall(self, events: list[Event]) -> None:
        self.opponent_down = not self.opponent.health
        self.player_down = not self.opponent_down
        self.rounds[-1][self.opponent_down].floored += 1
        falls = self.tallies()[self.opponent_down].floored
        self.score += FLOOR_POINTS * self.opponent_down
        self.count, self.pumps_left = 0, PUMPS * falls * self.player_down
        rises = self.opponent_down and falls <= self.opponent.style.rises
        self._rises_at = self.chance.randint(2, 4) + 2 * falls if rises else OUT + 1
        self._enter(Phase.COUNT)
        events.append(Event("floored" if self.player_down else "knockdown", self.fighter.feet))
        if falls >= MOST_FALLS:
            self._decide(Verdict.STOPPAGE, self.opponent_down, events)

    def _count(self, strikes: Sequence[Strike], events: list[Event]) -> None:
        if self.phase_seconds > FALL_SECONDS:
            self.pumps_left = max(0, self.pumps_left - len(strikes))
        if (self.player_down and not self.pumps_left) or (
            self.opponent_down and self.count >= self._rises_at
        ):
            share = RESTORED[self.tallies()[self.opponent_down].floored - 1]
            if self.opponent_down:
                self.opponent.health = share * opponent.HEALTH
            else:
                self.player.health = share * player.HEALTH
            self.player_down = self.opponent_down = False
            self._rises_at = self.count
            events.append(Event("risen"))
        if self.phase_seconds < FALL_SECONDS + (self.count + 1) * COUNT_SECONDS:
            return
        down = self.player_down or self.opponent_down
        if not down and self.count >= max(STANDING_COUNT, self._rises_at + 1):
            self._enter(Phase.FIGHT)
            events.append(Event("box"))
            return
        self.count += 1
        events.append(Event("count", index=self.count))
        if down and self.count >= OUT:
            self._decide(Verdict.KNOCKOUT, self.opponent_down, events)

    def _decide(self, verdict: Verdict, winning: bool, events: list[Event]) -> None:
        self.verdict, self.winning = verdict, winning
        self._enter(Phase.VERDICT)
        spare = self.clock + (self.scheduled - len(self.rounds)) * ROUND_SECONDS
        self.score += winning * (WIN_POINTS * self.options.level + round(SECOND_POINTS * spare))
        events.append(Event("won" if winning else "lost"))
