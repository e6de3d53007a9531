"""A live player's path to the rules: source, technique, command. Under autoplay the bot is they."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from app.belt import Belt, belt_for
from app.choice import Choice
from app.pairing import choose_technique
from app.venue import Venue
from games.game import Bot, Rules
from games.spec import GLOVES
from hardware.combined import Combined
from hardware.director import Director
from hardware.performer import Performer
from hardware.person import Person
from hardware.stopwatch import booked_apart
from hardware.table import open_sources
from input.belt import STALL_SECONDS
from input.body import Body
from input.command import TICK, AvatarCommand
from input.intent import Act, Intent
from input.pose import Pose
from input.skeleton import STANDING_EYE
from input.source import Capability, SourceContext
from locomotion.commander import Commander
from locomotion.table import TECHNIQUES
from locomotion.technique import Arc, Comfort, Context
from locomotion.treadmill.technique import Treadmill
from locomotion.walking.guide import Guide
from locomotion.walking.tables import build_now
from locomotion.walking.technique import Walking


class Opened(NamedTuple):
    """An input that outlives the game, with whoever works it if it is simulated."""

    source: Combined
    performer: Performer
    person: Person


class Pilot:
    def __init__(
        self,
        choice: Choice,
        context: SourceContext,
        comfort: Comfort,
        bot: Callable[[Rules], Bot] | None = None,
        opened: Opened | None = None,
    ) -> None:
        """Under autoplay, `bot` plays instead of the game's own."""
        self._clock, self._comfort = context.clock, comfort
        self._calibration = context.calibration
        self._performer = opened.performer if opened else Performer()
        acting = self._performer if choice.autoplay else None
        if opened:
            self.source, person = opened.source, opened.person
        else:
            person = Person(comfort.simulated_height, comfort.seated, comfort.left_handed)
            sensing = replace(context, performer=acting, person=person)
            self.source = open_sources(choice.input, sensing)
        sensed = Capability.PERFORMER in self.source.provides
        self.person = self._performer.person = person if sensed else None
        # Beside a source with sticks, the keys are that source's.
        directed = sensed and not choice.autoplay and Capability.STICKS not in self.source.provides
        self._director = Director(context, choice.needs == GLOVES) if directed else None
        self.locomotion = choose_technique(
            choice.locomotion, choice.needs, self.source.provides, choice.input
        )
        spec = TECHNIQUES[self.locomotion]
        guidable = choice.travels and (sensed or self.source.live)  # which a file is not
        if spec.stickless and guidable and Capability.STICKS not in self.source.provides:
            spec = spec.stickless
        self.top_speed, self.technique = spec.top_speed, spec.make()
        self._commander = Commander(self.technique)
        self.belt: Belt | None = None
        if isinstance(self.technique, Treadmill):
            inputs = replace(context, performer=acting)
            self.belt = belt_for(choice.belt, self.technique, self.source, inputs, self.person)
        self._performed_at = self._clock.now()
        self._make_bot = (bot or choice.spec.bot) if choice.autoplay else None
        self._rebind = spec.buttons() if spec.buttons else None
        self._seeded = False
        self._bot: Bot | None = None
        self._samples: list[Body] = []
        self.body = Body(0.0)  # the newest
        # The newest, which may be newer than the last tick, in the room as the rules know it.
        self.head: Pose | None = None
        self.aim: Pose | None = None
        self.venue: Venue | None = None
        self.surrounded = False  # by screens, which must not turn when a walker does

    @property
    def directed(self) -> bool:
        """Whether the keyboard directs the simulated person."""
        return self._director is not None

    @property
    def arc(self) -> Arc | None:
        return self.technique.arc

    @property
    def guide(self) -> Guide | None:
        """What bends the player's real path, if anything does."""
        return self.technique.guide if isinstance(self.technique, Walking) else None

    def poll(self, playing: bool) -> Sequence[Body]:
        """At least once a frame. Samples wait for the next tick, or are dropped in a pause."""
        if self._director:
            self._director.poll()
        samples = self.source.poll()
        if self._rebind:
            samples = [self._rebind(body, self._comfort.left_handed) for body in samples]
        self.body = samples[-1] if samples else self.body
        self._samples += samples
        if not playing:
            self._commander.sit_out(self._samples, self._comfort.left_handed)
            del self._samples[:-1]
            self._wind_down(samples)
        self._locate()
        return samples

    def stop(self) -> None:
        if self.belt:
            self.belt.close()
        self.source.stop()

    def command(self, rules: Rules) -> AvatarCommand:
        avatar = rules.avatar
        context = Context(
            t=self._clock.now(),
            feet=avatar.feet,
            view=avatar.eye,
            room_yaw=avatar.anchor.yaw,
            scale=avatar.anchor.scale,
            room=self.venue.outline if self.venue else (),
            route=rules.route,
            trace=lambda start, end: avatar.world.trace(start, end).fraction,
            landing=avatar.landing,
            comfort=self._comfort,
            room_origin=avatar.anchor.position,
            aim=avatar.aim if avatar.holding else None,
            resizable=avatar.scales[0] < avatar.scales[1],
            ready=avatar.ready,
            calibration=self._calibration,
            shelf=self.venue.shelf if self.venue else build_now,
        )
        if self._make_bot or self.person:
            self._act(rules, context)
        samples, self._samples = self._samples, []
        command = self._commander.command(samples, context)
        if self.belt:
            self.belt.tick(self.body, True)
        self._locate()
        return command

    @booked_apart
    def _act(self, rules: Rules, context: Context) -> None:
        self._perform(self.technique.act(self._intent(rules), context))

    def _perform(self, act: Act) -> None:
        self._performed_at = self._clock.now()
        if self.belt and self.belt.platform:
            self.belt.platform.carry()
        self._performer.perform(act)

    def _wind_down(self, samples: Sequence[Body]) -> None:
        """A belt cannot be frozen by a pause, and nor can the simulated person who is on it."""
        if not self.belt:
            return
        for body in samples:
            self.belt.governor.walker.observe(body)
        self.belt.tick(self.body, False)
        owed = min(self._clock.now() - self._performed_at, STALL_SECONDS) if self.person else 0.0
        for _ in range(round(owed / TICK)):
            self._perform(Act())

    def _intent(self, rules: Rules) -> Intent:
        if not self._seeded:
            self._seeded, self._bot = True, self._make_bot and self._make_bot(rules)
            self._performer.seed(rules.options.seed)
        if self._director:
            return self._director.intent(rules.avatar.feet, rules.avatar.eye, bool(self.guide))
        return self._bot() if self._bot else Intent()

    def _locate(self) -> None:
        wearer = self._commander.wearer.after(self._samples, self._comfort.left_handed)
        self.head, self.aim = wearer.as_known(wearer.head), wearer.as_known(wearer.aim)
        if self._commander.animated:
            self.head = None
        elif isinstance(self.technique, Treadmill) and not self.technique.worn:
            self.head = Pose(STANDING_EYE) if self.surrounded and not self.person else None
