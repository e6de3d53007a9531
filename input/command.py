"""The one record that every way of moving becomes, and the tick that it lasts."""

from dataclasses import dataclass

from input.pose import ZERO, Pose, Vec3

TICK_RATE = 90  # Hz
TICK = 1 / TICK_RATE  # s

JUMP = "jump"
CROUCH = "crouch"
USE = "use"
FIRE = "fire"
NEXT_WEAPON = "next_weapon"
MAP = "map"
ACTIONS = frozenset({JUMP, CROUCH, USE, FIRE, NEXT_WEAPON, MAP})
SWITCH_VIEW, RECENTRE = "switch_view", "recentre"  # a puppeteer's; the technique acts on them

# Every (time, pose) sampled since the last tick, oldest first, in room axes.
Trail = tuple[tuple[float, Pose], ...]


@dataclass(frozen=True, slots=True)
class AvatarCommand:
    """What the player asks of the avatar for one tick. Room axes, unless a field says otherwise."""

    wish: Vec3 = ZERO  # m/s that the rules accelerate toward, up to the top speed
    step: Vec3 = ZERO  # exact metres, collided; never the player's real steps, which `head` shows
    teleport: Vec3 | None = None  # where in the world to put the feet, if the rules allow it
    turn: float = 0.0  # rad/s anticlockwise, about the head
    snap: float = 0.0  # rad anticlockwise, at once
    scale: float | None = None  # the avatar's size, within the game's limits; None keeps it
    pitch: float = 0.0  # rad to tilt the view up, for inputs that cannot nod

    head: Pose | None = None  # the pose that the view follows; None keeps the last
    aim: Pose | None = None  # None aims with the view
    aim_side: str | None = None  # the hand that `aim` is of
    recentre: Pose | None = None  # where the room's origin has moved to, in the room as it was
    head_trail: Trail = ()
    left_trail: Trail = ()
    right_trail: Trail = ()

    pressed: tuple[str, ...] = ()  # actions begun since the last tick, once for each press
    held: frozenset[str] = frozenset()

    limbs: tuple[tuple[str, float], ...] = ()  # a puppet's joints and their angles in rad
    view: Pose | None = None  # where in the world a puppeteer's room is, apart from the avatar
    following: bool = False  # whether `view` glides; any other change of it is a cut

    slip: bool = False  # whether a wall that stops a real step stops the view too, for good
    size: float = 1.0  # a small player's, beside an adult's, for rules that judge real movements
