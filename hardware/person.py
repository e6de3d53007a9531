"""The jointed person whom the simulated rigs sense: Kinect's 25 joints, moved by Postures."""

import math
import random

from hardware.footfall import ANKLE, BALL
from hardware.legs import HIP, SHIN, THIGH, Legs
from input.body import handedness
from input.command import TICK
from input.filters import Spring
from input.ik import two_bone
from input.orientation import from_vector, to_vector
from input.pose import (
    IDENTITY,
    ZERO,
    Pose,
    Quat,
    Vec2,
    Vec3,
    add,
    bearing,
    clamp,
    composed,
    facing,
    lerp,
    limited,
    rotated,
    scaled,
    sub,
    turned,
    yaw_pitch,
)
from input.posture import Posture
from input.skeleton import HEAD, OUTWARD, ROOT, SIDES

# Lengths in metres for someone of this height. All of them scale with it.
HEIGHT = 1.75
SEAT = 0.55  # the root's height, sitting
SPINE = {"spine_mid": 0.29, "spine_shoulder": 0.50, "neck": 0.57, HEAD: 0.71}  # above the root
SHOULDER: Vec3 = (0.18, 0.0, 0.47)  # from the root, outward
UPPER_ARM, FOREARM = 0.30, 0.27
HAND, OPEN_TIP, CLOSED_TIP = 0.07, 0.17, 0.10  # from the wrist
THUMB: Vec3 = (-0.04, 0.08, 0.01)
READY: Vec3 = (0.02, 0.28, -0.22)  # the wrist, from the shoulder
HANGING: Vec3 = (0.06, 0.04, -0.555)

QUICKNESS = 15.0  # rad/s of a critically damped limb, which gets 95% of the way in 0.32 s
TRUNK_QUICKNESS = 9.0
GRIP_SECONDS = 0.1  # to close or open a hand
FOREARM_SHARE = (0.2, 0.5)  # the least and most of a fist's tilt that people's forearms carry
DRAG = 0.1  # share of the forearm's swing that the fist follows without meaning to
MAX_LEAN = 0.35  # m
MAX_CROUCH = 0.55  # m
MAX_TWIST = math.radians(60)

# Sizes, in m or rad, and the bands of their frequencies in Hz.
BODY_SWAY, ARM_SWAY, WRIST_SWAY, SWAY_HZ = 0.008, 0.007, math.radians(1.5), (0.12, 0.45)
ARM_TREMOR, WRIST_TREMOR, TREMOR_HZ = 0.0006, math.radians(0.3), (8.0, 11.0)


class _Wobble:
    """Slow sway and quick tremor along three axes."""

    def __init__(self, chance: random.Random, sway: float, tremor: float) -> None:
        bands = ((0.6 * sway, SWAY_HZ), (0.4 * sway, SWAY_HZ), (tremor, TREMOR_HZ))
        self._waves = [
            (size, math.tau * chance.uniform(*band), chance.uniform(0, math.tau))
            for size, band in bands * 3
        ]

    def at(self, t: float) -> Vec3:
        n = [size * math.sin(rate * t + phase) for size, rate, phase in self._waves]
        return (n[0] + n[1] + n[2], n[3] + n[4] + n[5], n[6] + n[7] + n[8])


class Person:
    """Starts at `place`, facing +Y, with the main hand ready. `move` lives one tick."""

    def __init__(
        self,
        height: float = HEIGHT,
        seated: bool = False,
        left_handed: bool = False,
        place: Vec2 = (0.0, 0.0),
        seed: int = 0,
    ) -> None:
        self.t = 0.0
        self.height, self.seated, self.left_handed = height, seated, left_handed
        self.fists: frozenset[str] = frozenset()
        self.posture = Posture()
        self.floor: Vec2 = (0.0, 0.0)  # m/s at which a belt carries them
        self._size = height / HEIGHT
        self._legs = Legs((*place, 0.0), self._size)
        self._wrists = {side: Spring(self._wrist_goal(side, Posture())) for side in SIDES}
        self._tilts = {side: Spring(ZERO) for side in SIDES}  # as rotation vectors
        self._grips = dict.fromkeys(SIDES, 0.0)
        self._trunk = Spring(ZERO)  # lean and crouch
        self._gaze = Spring(ZERO)
        self._twist = Spring(ZERO)
        self.seed(seed)

    def seed(self, seed: int) -> None:
        """Become another person of the same build."""
        chance = random.Random(seed)
        self.forearm_share = chance.uniform(*FOREARM_SHARE)
        self._sway = _Wobble(chance, BODY_SWAY, 0.0)
        self._arm_wobbles = {side: _Wobble(chance, ARM_SWAY, ARM_TREMOR) for side in SIDES}
        self._tilt_wobbles = {side: _Wobble(chance, WRIST_SWAY, WRIST_TREMOR) for side in SIDES}
        self._joints: dict[str, Pose] | None = None

    def move(self, posture: Posture, dt: float = TICK) -> None:
        self.t += dt
        self.posture = posture
        self._joints = None
        quickness = QUICKNESS * posture.haste
        for side in SIDES:
            self._wrists[side].follow(self._wrist_goal(side, posture), quickness, dt)
            self._tilts[side].follow(to_vector(posture.tilts.get(side, IDENTITY)), quickness, dt)
            closing = dt / GRIP_SECONDS * (1 if side in posture.fists else -1)
            self._grips[side] = clamp(self._grips[side] + closing, 0.0, 1.0)
        self.fists = frozenset(side for side in SIDES if self._grips[side] > 0.5)
        right, forward, _ = scaled(limited((*posture.lean, 0.0), MAX_LEAN), self._size)
        sink = 0.0 if self.seated else clamp(posture.crouch, 0.0, MAX_CROUCH) * self._size
        self._trunk.follow((right, forward, -sink), TRUNK_QUICKNESS * posture.haste, dt)
        self._gaze.follow((*posture.gaze, 0.0), quickness, dt)
        twist = clamp(posture.twist, -MAX_TWIST, MAX_TWIST)
        self._twist.follow((twist, 0.0, 0.0), TRUNK_QUICKNESS * posture.haste, dt)
        if not self.seated:
            self._legs.move(posture, self.floor, dt)

    @property
    def joints(self) -> dict[str, Pose]:
        """Worked out only when asked, and at most once a tick."""
        if self._joints is None:
            self._joints = self._posed()
        return self._joints

    def _sized(self, offset: Vec3, side: str) -> Vec3:
        (x, y, z), size = offset, self._size
        return (x * OUTWARD[side] * size, y * size, z * size)

    def _wrist_goal(self, side: str, posture: Posture) -> Vec3:
        """From the shoulder, and within the arm's length."""
        if side not in posture.wrists and side != handedness(self.left_handed)[0]:
            swing = (0.0, OUTWARD[side] * self._legs.arm_swing, 0.0)
            return add(self._sized(HANGING, side), swing)
        goal = add(self._sized(READY, side), posture.wrists.get(side, ZERO), self._size)
        return limited(goal, (UPPER_ARM + FOREARM) * self._size)

    def _posed(self) -> dict[str, Pose]:
        size, legs = self._size, self._legs
        upright, chest_yaw = facing(legs.yaw), legs.yaw + self._twist.at[0]
        chest = facing(chest_yaw)
        sway_x, sway_y, _ = self._sway.at(self.t)
        lean_x, lean_y, sink = self._trunk.at
        root, ankles = legs.stance()
        root = add(root, (sway_x, sway_y, sink))
        if self.seated:
            root, before = add(legs.place, (0.0, 0.0, SEAT * size)), (0.0, THIGH * size, 0.0)
            ankles = {side: Pose(add(at.position, before)) for side, at in ankles.items()}
        tip = scaled((-lean_y - sway_y, lean_x + sway_x, 0.0), 1 / (SPINE[HEAD] * size))
        trunk = composed(composed(upright, from_vector(*tip)), facing(self._twist.at[0]))
        joints = {ROOT: Pose(root, upright)}
        for name, height in SPINE.items():
            joints[name] = Pose(add(root, rotated((0.0, 0.0, height * size), trunk)), trunk)
        yaw, pitch, _ = self._gaze.at
        joints[HEAD] = Pose(joints[HEAD].position, facing(legs.yaw + yaw, pitch))
        for side in SIDES:
            shoulder = add(root, rotated(self._sized(SHOULDER, side), trunk))
            joints[f"shoulder_{side}"] = Pose(shoulder, trunk)
            for name, (offset, orientation) in self._arm(side).items():
                joints[f"{name}_{side}"] = Pose(
                    add(shoulder, turned(offset, chest_yaw)), composed(chest, orientation)
                )
            for name, pose in self._leg(side, root, ankles[side]).items():
                joints[f"{name}_{side}"] = pose
        return joints

    def _arm(self, side: str) -> dict[str, tuple[Vec3, Quat]]:
        """From the shoulder, in the person's axes."""
        size = self._size
        bones = (UPPER_ARM * size, FOREARM * size, (0.35 * OUTWARD[side], -0.5, -1.0))
        goal = add(self._wrists[side].at, self._arm_wobbles[side].at(self.t))
        elbow, wrist = two_bone(ZERO, goal, *bones)
        swing = bearing(sub(wrist, elbow))
        # The forearm pivots at the elbow to carry its share of the tilt, which moves the wrist.
        tilt = from_vector(*add(self._tilts[side].at, self._tilt_wobbles[side].at(self.t)))
        carried = facing(*(self.forearm_share * angle for angle in yaw_pitch(tilt)))
        wrist = add(elbow, rotated(sub(wrist, elbow), carried))
        forearm = facing(*bearing(sub(wrist, elbow)))
        # A fist is held as it is meant while the arm is up, and hangs in line with a lowered arm.
        drag = clamp(DRAG + (-swing[1] - math.radians(45)) / math.radians(25), DRAG, 1.0)
        fist = composed(facing(swing[0] * drag, swing[1] * drag), tilt)
        open_tip, closed_tip = (0.0, OPEN_TIP, 0.0), (0.0, CLOSED_TIP, -0.02)
        ends = {
            "wrist": ZERO,
            "hand": (0.0, HAND, 0.0),
            "hand_tip": lerp(open_tip, closed_tip, self._grips[side]),
            "thumb": THUMB,
        }
        return {"elbow": (elbow, forearm)} | {
            name: (add(wrist, rotated(self._sized(offset, side), fist)), fist)
            for name, offset in ends.items()
        }

    def _leg(self, side: str, root: Vec3, ankle: Pose) -> dict[str, Pose]:
        size, yaw = self._size, self._legs.yaw
        hip = add(root, turned(self._sized(HIP, side), yaw))
        bend = turned((0.0, 1.0, 0.3), yaw)
        knee, _ = two_bone(hip, ankle.position, THIGH * size, SHIN * size, bend)
        toes = rotated((0.0, BALL * size, -0.7 * ANKLE * size), ankle.orientation)
        return {
            "hip": Pose(hip, _hanging(sub(knee, hip), yaw)),
            "knee": Pose(knee, _hanging(sub(ankle.position, knee), yaw)),
            "ankle": ankle,
            "foot": Pose(add(ankle.position, toes), ankle.orientation),
        }


def _hanging(bone: Vec3, yaw: float) -> Quat:
    """The orientation of a limb that has swung by the shortest way from straight down."""
    x, y, z = turned(bone, -yaw)
    w = math.hypot(x, y, z) - z
    norm = math.hypot(w, x, y) or 1.0
    return composed(facing(yaw), (w / norm, y / norm, -x / norm, 0.0))
