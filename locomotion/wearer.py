"""Where the head and the firing hand are, kept steady across lapses and a recentred room."""

from collections.abc import Sequence
from typing import NamedTuple

from input.arm_pointer import points_at_a_screen
from input.body import CENTRED, LOOK_STICK, SELECT, TELEPORT, Body, handedness
from input.command import FIRE
from input.pose import Pose, facing, placed, sub, turned, yaw_pitch
from input.skeleton import AIMS, HEAD

LAPSE_SECONDS = 0.5  # for which a lost hand stays where it was, before the view takes over


def view_pose(body: Body) -> Pose | None:
    """The head, if the view should follow it.

    A head with no orientation is watching a screen, and its sway should not move the picture.
    """
    head = body.seen(HEAD)
    return Pose(head.position, head.orientation) if head and head.orientation else None


def _teleports(body: Body, main: str, other: str, before: bool) -> bool:
    """Whether the main hand's buttons show that it has no stick, though a keyboard lends one."""
    other_fires = body.buttons & {FIRE, *SELECT.values()} == {FIRE, SELECT[other]}
    if TELEPORT in body.buttons or other_fires:
        return True
    return before and SELECT[main] not in body.buttons and body.stick(LOOK_STICK) == CENTRED


class Wearer(NamedTuple):
    """The main hand fires, unless it has no stick and so is busy with teleports."""

    head: Pose | None = None
    aim: Pose | None = None
    side: str | None = None  # of the hand that aims
    aimed_at: float = 0.0  # s
    recentred: int = 0
    recentre: Pose | None = None  # the room's origin, in the room that the rules still know
    teleports: bool = False

    def after(self, samples: Sequence[Body], left_handed: bool) -> "Wearer":
        if not samples:
            return self
        head, aim, side, aimed_at, recentred, recentre, teleports = self
        main, other = handedness(left_handed)
        for body in samples:
            if seen := view_pose(body):
                if head and body.recentred != recentred:
                    recentre, aim = _origin(_within(recentre, head), seen), None
                head, recentred = seen, body.recentred
            teleports = _teleports(body, main, other, teleports)
            bare = LOOK_STICK not in body.sticks or body.seen(f"{main}_index_tip")
            firing = other if bare or teleports else main
            part = body.seen(AIMS[firing])
            if part and part.orientation and not points_at_a_screen(part):
                aim, side, aimed_at = Pose(part.position, part.orientation), firing, body.t
            elif body.t - aimed_at > LAPSE_SECONDS:
                aim = None
        return Wearer(head, aim, side if aim else None, aimed_at, recentred, recentre, teleports)

    def as_known(self, pose: Pose | None) -> Pose | None:
        """A pose in the room as the rules know it, which is the old one until their next tick."""
        return pose and _within(self.recentre, pose)


def _within(origin: Pose | None, pose: Pose) -> Pose:
    return placed(origin, pose) if origin else pose


def _origin(old: Pose, new: Pose) -> Pose:
    """Where a new room's origin is in the old room, given the same head in each."""
    yaw = yaw_pitch(old.orientation)[0] - yaw_pitch(new.orientation)[0]
    x, y, _ = sub(old.position, turned(new.position, yaw))
    return Pose((x, y, 0.0), facing(yaw))
