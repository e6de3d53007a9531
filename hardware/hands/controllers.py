"""The simulated person works a puppet with controllers: trigger and grip are its legs."""

import random
from collections.abc import Mapping

from hardware.hands.fingering import Fingers
from hardware.openxr.reading import HandReading, Located
from input.body import CENTRED, handedness
from input.command import TICK
from input.fingers import TRAVEL
from input.pose import Pose, clamp
from input.posture import Fingering, Posture, Shape

HALF_PULLED = 0.4  # of a trigger's travel, about which the fingers walk
SQUEEZING = 2.5  # travels a second at which they take up that hold, or let go

_STICKS = {Shape.INDEX_PINCH: (0.0, 1.0), Shape.MIDDLE_PINCH: (0.0, -1.0)}
_OTHER_CONTROLS = {
    Shape.INDEX_PINCH: "stick_click",
    Shape.MIDDLE_PINCH: "squeeze",
    Shape.FIST: "trigger",
    Shape.VEE: "lower",
}


class HeldControllers:
    def __init__(self) -> None:
        self._fingers, self._hold, self._lived = Fingers(random.Random(0)), 0.0, 0.0

    def read(
        self, dt: float, posture: Posture, joints: Mapping[str, Pose], left_handed: bool
    ) -> dict[str, HandReading]:
        main, other = handedness(left_handed)
        legs, sign = (posture.hands.get(side, Fingering()) for side in (main, other))
        for _ in range(round(dt / TICK)):
            self._lived += TICK
            self._fingers.move(self._lived, legs)
        lacking = (0.0 if legs.shape is Shape.LIFTED else HALF_PULLED) - self._hold
        self._hold += clamp(lacking, -2 * SQUEEZING * dt, SQUEEZING * dt / 2)
        pulls = (clamp(self._hold + swing / TRAVEL, 0.0, 1.0) for swing in self._fingers.swings)
        control = _OTHER_CONTROLS.get(sign.shape)
        worked = {
            main: (
                _STICKS.get(legs.shape, CENTRED),
                dict(zip(("trigger", "squeeze"), pulls, strict=True)),
            ),
            other: (CENTRED, {control: 1.0} if control else {}),
        }
        hands = {}
        for side, (stick, controls) in worked.items():
            wrist = joints[f"wrist_{side}"]
            at = Located(wrist.position, wrist.orientation)
            hands[side] = HandReading(at, at, stick, controls=controls)
        return hands
