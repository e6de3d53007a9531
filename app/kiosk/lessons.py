"""Which pictures teach each way of moving. A picture's name is also the key of its words."""

from app.choice import Choice
from app.kiosk import pictures
from app.kiosk.booth import Booth, Means
from app.kiosk.flipbook import Picture
from input.source import Capability

Lesson = tuple[Picture, ...]

INVITATIONS: dict[Means, Picture] = {
    Means.KEYS: pictures.arrow_keys,
    Means.PAD: pictures.left_stick,
    Means.HEADSET: pictures.headset,
    Means.POINT: pictures.raise_hand,
    Means.LIFT: pictures.raise_hand,
    Means.STEP: pictures.march,
    Means.NOD: pictures.nod,
}
_BY_TECHNIQUE: dict[str, Lesson] = {
    "puppet": (pictures.fingers, pictures.turn_wrist),
    "teleport": (pictures.teleport, pictures.thumbstick),
    "walk-in-place": (pictures.march, pictures.turn_round),
    "treadmill": (pictures.belt, pictures.turn_round),
}


def lesson_for(booth: Booth, offer: Choice) -> Lesson:
    """How to move, how to turn, and how to pause."""
    return (*_moving(booth, offer), _pausing(booth, offer))


def _moving(booth: Booth, offer: Choice) -> Lesson:
    technique, means = offer.locomotion or "", booth.means
    if technique in ("smooth", "spar"):
        if means is Means.HEADSET:
            return (pictures.push_stick, pictures.thumbstick)
        if "keyboard" in booth.source.kinds:
            return (pictures.arrow_keys, pictures.mouse)
        return (pictures.left_stick, pictures.right_stick)
    if not offer.travels:
        return (pictures.punch, pictures.duck)
    if technique == "hand":
        bodiless = Capability.MARKER in booth.provides and Capability.ROOT not in booth.provides
        return (pictures.reach, pictures.roll_fist if bodiless else pictures.sweep)
    return _BY_TECHNIQUE.get(technique, (pictures.walk, pictures.turn_round))


def _pausing(booth: Booth, offer: Choice) -> Picture:
    if booth.means.scans:
        return pictures.keep_still
    if booth.means is not Means.POINT:
        return pictures.pause_button
    return pictures.free_hand_up if Capability.ROOT in booth.provides else pictures.palm_up
