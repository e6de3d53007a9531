"""The simulated person works the puppet on an open floor, by Postures that are given."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, cast

from app.choice import Choice
from app.clock import AppClock
from app.pilot import Pilot
from app.settings import Settings
from assets.brush import Brush
from games.avatar import Avatar
from games.collision import World
from games.game import Rules
from hardware.hands.rig import SimulatedHands
from input.body import Body, handedness
from input.command import TICK_RATE, AvatarCommand
from input.finger_gait import Stroke
from input.intent import Act
from input.pose import ZERO, facing
from input.posture import Fingering, Posture, Shape
from input.source import SourceContext
from locomotion.puppet.technique import Puppet

FLOOR = Brush((-400, -400, -1), (400, 400, 0))
SIZES = (0.5, 2.0)


class Trial:
    def __init__(
        self,
        options: str = "",
        seed: int = 0,
        walls: Sequence[Brush] = (),
        calibration: Mapping[str, Any] | None = None,
        **settings: Any,
    ) -> None:
        """`options` are those of `sim-hands`."""
        self.settings, self.clock = Settings(**settings), AppClock()
        choice = Choice("maze", input=f"sim-hands:seed={seed}+{options}")
        context = SourceContext(self.clock, self.settings, calibration=calibration or {})
        self.pilot = Pilot(choice, context, self.settings)
        self.avatar = Avatar(World([FLOOR, *walls]), ZERO, 0.0, self.pilot.top_speed, scales=SIZES)
        self.puppet = cast(Puppet, self.pilot.technique)
        self.main, self.other = handedness(self.settings.left_handed)
        self.fingers = cast(SimulatedHands, self.pilot.source.first).hands[self.main].fingers
        self.bodies: list[Body] = []
        self.commands: list[AvatarCommand] = []
        self.strokes: list[Stroke] = []
        self.headings: list[float] = []
        self._posture = Posture()
        self.puppet.act = lambda *_: Act(posture=self._posture)  # type: ignore[method-assign]
        rules = SimpleNamespace(avatar=self.avatar, route=list, options=SimpleNamespace(seed=seed))
        self._rules = cast(Rules, rules)
        self.pilot.source.start()
        self.do(1.0)

    def do(
        self,
        seconds: float,
        cadence: float = 0.0,
        shape: Shape = Shape.LEGS,
        jump: bool = False,
        wrist: float = 0.0,
        other: Shape = Shape.OPEN,
        **posture: Any,
    ) -> None:
        hands = {self.main: Fingering(shape, cadence, jump), self.other: Fingering(other)}
        given = {"wrists": dict.fromkeys(hands, ZERO), "tilts": {self.main: facing(wrist)}}
        self._posture = Posture(**{**given, **posture}, hands=hands)
        for _ in range(round(seconds * TICK_RATE)):
            self.bodies += self.pilot.poll(True)
            self.commands.append(self.pilot.command(self._rules))
            self.avatar.tick(self.commands[-1])
            self.clock.ticks += 1
            self.headings.append(self.avatar.heading)
            if (stroke := self.puppet.last_stroke) and stroke not in self.strokes[-1:]:
                self.strokes.append(stroke)
