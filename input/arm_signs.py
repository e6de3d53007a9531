"""Signs that a player makes while steering by hand: with the free arm, or the marked fist alone."""

import math

from input.body import FISTS, Body, Part, Tracking, handedness, wrist_names
from input.orientation import yaw_pitch_roll
from input.pose import level_distance, sub, yaw_pitch
from input.rest_pose import steering_wrist
from input.skeleton import HEAD, MARKER, OUTWARD, ROOT

GRAB, KNOCK, FLICK, WING, HAND_UP, PALM_UP = "grab", "knock", "flick", "wing", "hand_up", "palm_up"
HUG = "hug"  # the free arm across the chest, which is how someone who sits makes themselves small

STROKE = 0.09  # m down for a knock, or up for a flick
OUT_SECONDS, STROKE_SECONDS = 0.25, 0.5  # to get that far, and to be half way back
STEADY, STEADY_SECONDS = 0.025, 0.2  # m within which the hand's height stays before a stroke
LOOKING = math.radians(28)  # that the marker tilts by when a look is what lifts the wrist
PULSE_SECONDS = 0.1  # for which a stroke holds its button

RAISED = 0.15  # m above the root, where the free hand begins to count
WING_OUT = 0.6  # m from the root to the side
ACROSS = 0.02  # m past the root, to the other side
SEATED = 0.72  # m, the highest that the root is on a chair
OVERHEAD = 0.03  # m above the head
UPSIDE_DOWN = math.radians(130)  # of the marker's roll
HELD_SECONDS = {GRAB: 0.05, HUG: 0.15, WING: 0.3, HAND_UP: 1.5, PALM_UP: 1.0}
OPEN_SECONDS = 0.1  # for which a raised hand must be open before closing it counts
LAPSE_SECONDS = 0.25  # that a held sign may go unseen, as a fist often does


class Strokes:
    """A quick dip or lift of a steady hand, which comes back to where it was."""

    def __init__(self) -> None:
        self._t = self._left_at = self._made_at = -math.inf
        self._level: Part | None = None
        self._steady: Part | None = None  # since when, and where
        self._furthest = 0.0  # m up, once it is a stroke
        self._made: str | None = None

    def observe(self, wrist: Part | None, now: float) -> str | None:
        if wrist and wrist.t > self._t:
            if wrist.t - self._t > OUT_SECONDS:
                self._level, self._steady = None, None
            self._t = wrist.t
            if made := self._follow(wrist):
                self._made, self._made_at = made, now
        return self._made if now - self._made_at < PULSE_SECONDS else None

    def _follow(self, wrist: Part) -> str | None:
        t, at, steady = wrist.t, wrist.position, self._steady
        if not steady or not (
            abs(at[2] - steady.position[2]) < STEADY
            and level_distance(at, steady.position) < STROKE
        ):
            steady = self._steady = wrist
        away = t - self._left_at
        if self._level is None or away > (STROKE_SECONDS if self._furthest else OUT_SECONDS):
            self._level, self._furthest = None, 0.0
        if not self._furthest and t - steady.t >= STEADY_SECONDS:
            self._level = Part(t, (*at[:2], steady.position[2]), wrist.orientation, wrist.state)
            self._left_at = t
        if self._level is None:
            return None
        up, furthest = at[2] - self._level.position[2], self._furthest
        reaching = level_distance(at, self._level.position) > max(STROKE, abs(furthest))
        if reaching or abs(_pitch(wrist) - _pitch(self._level)) > LOOKING:
            self._level = None
        elif abs(up) >= max(STROKE, abs(furthest)):
            self._furthest = up
        elif furthest and up / furthest < 0.5:
            self._furthest, self._left_at = 0.0, t + STEADY_SECONDS  # Another may follow at once.
            return FLICK if furthest > 0 else KNOCK
        return None


class ArmSigns:
    """Names the signs that are being made. Causal."""

    def __init__(self) -> None:
        self._marked, self._free = Strokes(), Strokes()
        self._since: dict[str, float] = {}
        self._shown_at: dict[str, float] = {}
        self._open_since: float | None = None
        self._armed = self._closed = False

    def observe(self, body: Body, left_handed: bool) -> set[str]:
        main, other = handedness(left_handed)
        marker, root = body.seen(MARKER), body.seen(ROOT)
        free = body.seen(*wrist_names(other))
        shown = self._of_the_free_arm(body, free, main, other)
        if marker and marker.orientation:
            shown[PALM_UP] = abs(yaw_pitch_roll(marker.orientation).roll) > UPSIDE_DOWN
        for sign in filter(shown.get, shown):
            if body.t - self._shown_at.get(sign, -math.inf) > LAPSE_SECONDS:
                self._since[sign] = body.t
            self._shown_at[sign] = body.t
        signs = {
            sign
            for sign, t in self._shown_at.items()
            if body.t - t <= LAPSE_SECONDS and t - self._since[sign] >= HELD_SECONDS[sign]
        }
        # With no marker the steering hand's height aims, so it makes no strokes.
        wrist = steering_wrist(body, main) if root or ROOT not in body.parts else None
        steering = (
            wrist and marker and Part(wrist.t, wrist.position, marker.orientation, wrist.state)
        )
        free = free if root and free and free.state is Tracking.TRACKED and self._armed else None
        strokes = (
            self._marked.observe(_from(steering, root), body.t),
            self._free.observe(_from(free, root), body.t),
        )
        return signs.union(filter(None, strokes))

    def _of_the_free_arm(
        self, body: Body, wrist: Part | None, main: str, side: str
    ) -> dict[str, bool]:
        root, head = body.seen(ROOT), body.seen(HEAD)
        if not (wrist and root):
            return {}
        x, _, z = sub(wrist.position, root.position)
        closed = FISTS[side] in body.buttons
        # A hand that is only guessed at has not been seen to open.
        hand = body.parts.get(f"hand_{side}", wrist)
        self._closed = closed = closed or (self._closed and hand.state is not Tracking.TRACKED)
        if z < RAISED:  # People stand about with their fists closed.
            self._open_since, self._armed = None, False
        elif not closed:
            self._open_since = body.t if self._open_since is None else self._open_since
            self._armed |= body.t - self._open_since >= OPEN_SECONDS
        steering = body.seen(*wrist_names(main))
        top = head.position[2] + OVERHEAD if head else math.inf
        cheering = steering is not None and steering.position[2] > top
        return {
            GRAB: closed and self._armed,
            WING: z > RAISED and x * OUTWARD[side] > WING_OUT,
            HUG: z > RAISED and x * OUTWARD[side] < -ACROSS and root.position[2] < SEATED,
            HAND_UP: wrist.position[2] > top and not cheering,
        }


def _from(part: Part | None, root: Part | None) -> Part | None:
    """So that a jump or a crouch is no stroke."""
    if not (part and root):
        return part
    return Part(part.t, sub(part.position, root.position), part.orientation, part.state)


def _pitch(part: Part) -> float:
    return yaw_pitch(part.orientation)[1] if part.orientation else 0.0
