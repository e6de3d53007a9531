"""One to seven sensors become the lower half of a Body.

Tracking begins once all are still. The wearer is then taken to be at the room's centre, facing +Y.
"""

import math
from collections.abc import Collection, Mapping

from input.body import Body, Part, Tracking
from input.imu.foot import FootFilter
from input.imu.legs import HEIGHT, Leg, Sensed
from input.imu.limb import Limb
from input.imu.reading import FEET, GRAVITY, LOWER_BODY, SHINS, THIGHS, WAIST, Reading
from input.imu.settling import Settling
from input.imu.waist import WaistFilter
from input.orientation import heading
from input.pose import (
    ZERO,
    Quat,
    Vec2,
    Vec3,
    add,
    clamp,
    composed,
    facing,
    level_distance,
    rotated,
    scaled,
    sub,
    turned,
    wrapped,
)
from input.skeleton import OUTWARD, ROOT, SIDES

LONGEST_GAP = 0.25  # s between readings, after which the wearer must stand still again
SETTLED_RATE = 0.002  # rad/s by which a standing foot's mean reading may differ from its bias
LIMB_SECONDS = 3.0  # in which a thigh's or shin's heading follows the body's
STRAIGHT = 0.15  # rad that the body may turn during a stride that says where the foot points
# With no waist the feet have only each other to go by. On the spot they point different ways in
# every turn, which would be learnt as their gyroscopes' bias.
STRIDE = 0.4  # m that a foot must then have swung
# m of doubt in the waist's place: from a whole leg, from two feet, and from one.
BY_LEG, BY_FEET, BY_FOOT = 0.02, 0.15, 0.6
# Each foot drifts in its own way, and they must not part. For each metre that it swings, a foot
# makes up these shares of their disagreement, across its path and along it, and turns by rad a m.
ACROSS, ALONG, STEER = 0.25, 0.08, 0.05
MOST_TOE_OUT = 0.5  # rad


class LowerBody:
    def __init__(
        self,
        places: Collection[str],
        height: float = HEIGHT,
        compass: bool = True,
        low_pass: bool = False,
    ) -> None:
        """`compass` uses the waist's magnetometer. `low_pass` smooths gyroscopes at 5 Hz."""
        self.places = [place for place in LOWER_BODY if place in places]
        self.ground: Vec2 = (0.0, 0.0)  # m/s of the belt, in room axes
        self.feet: dict[str, FootFilter] = {}  # by side
        self._compass, self._low_pass = compass, low_pass
        self._legs = {side: Leg(side, height) for side in SIDES}
        self._waist, self._yaw = WaistFilter(ZERO), 0.0
        self._limbs: dict[str, Limb] = {}
        self._toe_out = dict.fromkeys(SIDES, 0.0)  # rad from a foot's heading to its filter's
        self._lifted_at = dict.fromkeys(SIDES, 0.0)  # the body's yaw
        self._swung = dict.fromkeys(SIDES, 0.0)  # m over the ground, since then
        self._times = dict.fromkeys(SIDES, 0.0)
        self.restart()

    @property
    def settled(self) -> bool:
        return not self._settling

    def restart(self) -> None:
        """After a break in the readings. The wearer keeps their place and heading."""
        self._settling = {place: Settling() for place in self.places}
        self.feet, self._limbs = {}, {}

    def feed(self, t: float, dt: float, readings: Mapping[str, Reading]) -> Body | None:
        """Readings by place, in the axes of the limb. There is a Body for each of the first's."""
        if dt > LONGEST_GAP:
            self.restart()
        elif self._settling:
            self._settle(t, dt, readings)
        else:
            for place, limb in self._limbs.items():
                if place in readings:
                    limb.update(readings[place], dt)
            for side in self.feet:
                if reading := readings.get(FEET[side]):
                    self._step(side, reading, dt)
                    self._times[side] = t
        if self.places[0] not in readings:
            return None
        return Body(t) if self._settling else Body(t, self._parts(t, dt))

    def _settle(self, t: float, dt: float, readings: Mapping[str, Reading]) -> None:
        for place, reading in readings.items():
            self._settling[place].update(reading, dt)
        if not all(each.done for each in self._settling.values()):
            return
        settled, self._settling, yaw = self._settling, {}, self._yaw
        x, y, _ = self._waist.position
        for side, leg in self._legs.items():
            if still := settled.pop(FEET[side], None):
                offset = add((leg.hip[0], 0.0, leg.ankle_height), leg.instep)
                at, course = add((x, y, 0.0), turned(offset, yaw)), yaw + self._toe_out[side]
                self.feet[side] = FootFilter(still.mean, at, course, low_pass=self._low_pass)
                self.feet[side].rest(still.mean.gyro, SETTLED_RATE)
                self._lifted_at[side], self._times[side] = yaw, t
        for place, still in settled.items():
            compass = self._compass and place == WAIST
            self._limbs[place] = Limb(still.mean, still.period, yaw, compass, self._low_pass)
        self._waist = WaistFilter((x, y, leg.ankle_height + leg.length - leg.hip[2]))

    def _step(self, side: str, reading: Reading, dt: float) -> None:
        foot = self.feet[side]
        was_planted = foot.stance.planted
        foot.update(reading, dt, self.ground)
        if was_planted:
            self._lifted_at[side], self._swung[side] = self._yaw, 0.0
        elif not foot.stance.planted:
            self._swung[side] += math.dist(foot.velocity[:2], self.ground) * dt
        elif abs(wrapped(self._yaw - self._lifted_at[side])) < STRAIGHT and (
            WAIST in self._limbs or self._swung[side] > STRIDE
        ):
            foot.head(self._yaw + self._toe_out[side])

    def _parts(self, t: float, dt: float) -> dict[str, Part]:
        limbs = {place: limb.orientation for place, limb in self._limbs.items()}
        sensed = {
            side: Sensed(limbs.get(THIGHS[side]), limbs.get(SHINS[side]), self._ankle(side))
            for side in SIDES
        }
        pelvis = self._turn(limbs, sensed, dt)
        spans = {side: self._legs[side].span(pelvis, sensed[side]) for side in SIDES}
        acceleration = None
        if waist := self._limbs.get(WAIST):
            acceleration = sub(rotated(waist.accel, pelvis), (0.0, 0.0, GRAVITY))
        self._waist.update(acceleration, *self._waist_by_legs(sensed, spans), dt)
        self._tether(sensed, spans, dt)
        state = Tracking.TRACKED if self.feet and limbs else Tracking.INFERRED
        root = Part(t, self._waist.position, pelvis, state)
        parts = {ROOT: root}
        for side, leg in self._legs.items():
            parts |= leg.parts(root, pelvis, sensed[side])
        return parts

    def _ankle(self, side: str) -> Part | None:
        if not (foot := self.feet.get(side)):
            return None
        orientation = composed(foot.orientation, facing(-self._toe_out[side]))
        position = sub(foot.position, rotated(self._legs[side].instep, orientation))
        return Part(self._times[side], position, orientation)

    def _turn(self, limbs: Mapping[str, Quat], sensed: Mapping[str, Sensed], dt: float) -> Quat:
        """Finds the body's heading, and draws the legs' toward it. Returns the pelvis."""
        feet = [leg.ankle.orientation for leg in sensed.values() if leg.ankle]
        guides = [limbs[WAIST]] if WAIST in limbs else [*filter(None, feet)] or [*limbs.values()]
        self._yaw += sum(wrapped(heading(each) - self._yaw) for each in guides) / len(guides)
        for place, limb in self._limbs.items():
            if place != WAIST:
                limb.lean_to(self._yaw, dt / LIMB_SECONDS)
        return limbs.get(WAIST) or facing(self._yaw)

    def _waist_by_legs(
        self, sensed: Mapping[str, Sensed], spans: Mapping[str, Vec3]
    ) -> tuple[Vec3, float]:
        """Where the legs put the waist, and how doubtfully."""
        ankles = {side: leg.ankle.position for side, leg in sensed.items() if leg.ankle}
        if not ankles:  # Then the wearer stays on the spot, with the lower foot on the floor.
            x, y, _ = self._waist.position
            known = [side for side in SIDES if sensed[side].thigh or sensed[side].shin] or SIDES
            return (x, y, max(self._legs[s].ankle_height - spans[s][2] for s in known)), BY_LEG
        whole = [side for side in ankles if sensed[side].thigh and sensed[side].shin]
        guesses = [sub(ankles[side], spans[side]) for side in whole or ankles]
        x, y, z = middle = scaled(add(guesses[0], guesses[-1]), 0.5)
        if whole:
            return middle, BY_LEG
        for side, guess in zip(ankles, guesses, strict=True):  # A leg that slopes is less tall.
            length = self._legs[side].length
            out = min(level_distance(guess, middle), length)
            z = min(z, guess[2] - length + math.sqrt(length**2 - out**2))
        return (x, y, z), BY_FEET if len(ankles) > 1 else BY_FOOT

    def _tether(self, sensed: Mapping[str, Sensed], spans: Mapping[str, Vec3], dt: float) -> None:
        """Only a swinging foot is moved, so a planted one never slides."""
        left, right = sensed["left"].ankle, sensed["right"].ankle
        if not (left and right):
            return
        apart = sub(sub(right.position, spans["right"]), sub(left.position, spans["left"]))
        for side, foot in self.feet.items():
            x, y = foot.velocity[0] - self.ground[0], foot.velocity[1] - self.ground[1]
            if foot.stance.planted or not (speed := math.hypot(x, y)):
                continue
            toward = -OUTWARD[side] * dt / speed
            along, across = (x * apart[0] + y * apart[1], x * apart[1] - y * apart[0])
            forward, leftward = ALONG * along * toward, ACROSS * across * toward
            was = self._toe_out[side]
            steered = was + STEER * across * toward * speed
            self._toe_out[side] = clamp(steered, -MOST_TOE_OUT, MOST_TOE_OUT)
            shift = (forward * x - leftward * y, forward * y + leftward * x, 0.0)
            foot.nudge(shift, self._toe_out[side] - was)
