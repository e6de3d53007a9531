"""Which pictures teach each way of moving. A picture's name is also the key of its words."""

from app.choice import Choice
from app.kiosk import pictures
from app.kiosk.booth import Booth
from app.kiosk.flipbook import Picture
from app.kiosk.means import Means
from app.panels.controls import action_hint, controls_in_use, in_place_turning
from app.shell import Shell
from assets.wording import Messages
from input.arm_signs import SEATED
from input.proportion import Proportion
from input.skeleton import ROOT
from input.source import Capability
from locomotion.in_place.technique import ARMS
from locomotion.in_place.technique import NAME as IN_PLACE

Lesson = tuple[Picture, ...]

INVITATIONS: dict[Means, Picture] = {
    Means.KEYS: pictures.arrow_keys,
    Means.PAD: pictures.left_stick,
    Means.HEADSET: pictures.headset,
    Means.POINT: pictures.raise_hand,
    Means.LIFT: pictures.raise_hand,
    Means.STEP: pictures.march,
    Means.NOD: pictures.nod,
    Means.PUSH: pictures.left_stick,
}
_BY_TECHNIQUE: dict[str, Lesson] = {
    "puppet": (pictures.fingers, pictures.turn_wrist),
    IN_PLACE: (pictures.march, pictures.turn_round),
    "treadmill": (pictures.belt, pictures.turn_round),
}


def lesson_for(say: Messages, booth: Booth, offer: Choice) -> list[tuple[Picture, str]]:
    """How to move, how to turn, and how to pause. Words may vary with the technique or means."""
    cases = [offer.locomotion, *["bare"] * _bare(booth), booth.means]

    def words(picture: Picture) -> str:
        if picture is pictures.turn_round and offer.locomotion == IN_PLACE:
            return say(f"hints.in_place.{in_place_turning(booth.provides)}")
        special = (say.get(f"kiosk.lesson.{case}.{picture.__name__}", "") for case in cases)
        return next(filter(None, special), "") or say(f"kiosk.lesson.{picture.__name__}")

    return [(each, words(each)) for each in (*_moving(booth, offer), _pausing(booth))]


def seated_lesson(say: Messages) -> list[tuple[Picture, str]]:
    signs = (pictures.seated_jump, pictures.seated_crouch)
    return [(each, say(f"kiosk.lesson.{each.__name__}")) for each in signs]


def actions_for(shell: Shell, booth: Booth, offer: Choice) -> str:
    """One line on what else there is to do in this game, or nothing."""
    controls = controls_in_use(shell, booth.input, offer.locomotion or "", booth.body, _bare(booth))
    by_arms = offer.locomotion in (IN_PLACE, "treadmill") and booth.means is not Means.HEADSET
    if not offer.travels or (by_arms and not booth.provides >= ARMS):
        return ""
    kind = "arms" if by_arms else controls.kind
    if offer.locomotion == "puppet":
        kind = f"puppet-{kind}"
    seated = action_hint(shell, offer, "seated") if sits(booth, offer) else ""
    return " ".join((seated or action_hint(shell, offer, kind)).split())


def sits(booth: Booth, offer: Choice) -> bool:
    """Whether a skeleton that steers by hand is on a chair. A standing child's is not."""
    root = Proportion().enlarged(booth.body).seen(ROOT)
    return offer.locomotion == "hand" and root is not None and root.position[2] < SEATED


def _bare(booth: Booth) -> bool:
    """Whether the hands are seen to hold no controllers."""
    return booth.body.seen("left_palm", "right_palm") is not None


def _moving(booth: Booth, offer: Choice) -> Lesson:
    technique, means = offer.locomotion or "", booth.means
    if technique in ("smooth", "spar"):
        if means is Means.HEADSET:
            return (pictures.push_stick, pictures.thumbstick)
        if "keyboard" in booth.source.kinds:
            return (pictures.arrow_keys, pictures.mouse)
        return (pictures.left_stick, pictures.right_stick)[: 1 if means is Means.PUSH else 2]
    if technique == "teleport":
        turning = {Means.KEYS: pictures.mouse, Means.PAD: pictures.right_stick}
        usual = pictures.turn_round if _bare(booth) else pictures.thumbstick
        return (pictures.teleport, turning.get(means, usual))
    if not offer.travels:
        return (pictures.punch, pictures.duck)
    if technique == "hand":
        bodiless = Capability.MARKER in booth.provides and Capability.ROOT not in booth.provides
        return (pictures.reach, pictures.roll_fist if bodiless else pictures.sweep)
    return _BY_TECHNIQUE.get(technique, (pictures.walk, pictures.turn_round))


def _pausing(booth: Booth) -> Picture:
    if booth.means.scans:
        return pictures.keep_still
    if booth.means is not Means.POINT:
        return pictures.pause_button
    return pictures.free_hand_up if Capability.ROOT in booth.provides else pictures.palm_up
