"""Puts the controls into words, with the keys as the player's own keyboard labels them."""

from collections.abc import Set

from app.choice import HEADSET, Choice, kinds_in
from app.pilot import Pilot
from app.shell import Shell
from games.scene import Controls
from hardware.table import sources
from input.body import Body, handedness
from input.skeleton import MARKER, ROOT
from input.source import Capability
from locomotion.in_place.technique import ARMS
from locomotion.in_place.technique import NAME as IN_PLACE
from locomotion.walking.guide import KINDS as WALKING

_DESK = ("keyboard", "gamepad")
_FACE_BUTTONS = {"left": ("X", "Y"), "right": ("A", "B")}  # of a controller: lower and upper


def input_name(shell: Shell, source: str) -> str:
    first, *others = kinds_in(source)  # An argument may hold commas too.
    kinds = [first, *(kind for kind in others if kind in sources())]
    return " + ".join(shell.say.get(f"inputs.{kind}", kind) for kind in kinds)


def key_text(shell: Shell, key: str) -> str:
    return shell.say.get(f"key_names.{key}", "") or shell.display.key_label(key).upper()


def hint_for(shell: Shell, choice: Choice, source: str, pilot: Pilot, bare: bool = False) -> str:
    """One line on how to play through this pilot, with what its input has sensed so far."""
    if pilot.locomotion == "hand" or (pilot.directed and choice.travels):
        return _hand_hint(shell, choice, pilot.body, pilot.directed)
    if pilot.locomotion in (IN_PLACE, "treadmill") and not choice.uses(HEADSET):
        return _legs_hint(shell, choice, pilot.locomotion, pilot.source.provides)
    if pilot.directed:
        return _with_keys(shell, choice, "keyboard", "hints.by_buttons.keyboard")
    return controls_hint(shell, choice, source, pilot.locomotion, bare)


def controls_hint(
    shell: Shell, choice: Choice, source: str, locomotion: str, bare: bool = False
) -> str:
    """One line on how to move. `bare` is for hands that hold no controllers."""
    say, hands = shell.say, _hands(shell)
    device = next((kind for kind in kinds_in(source) if kind in (HEADSET, *_DESK)), "")
    held = "controllers" if device == HEADSET and not bare else "pinches"
    if locomotion == "spar" and device in _DESK:
        return _with_keys(shell, choice, device, f"hints.by_buttons.{device}")
    if not choice.travels:
        return say("hints.spar") if locomotion == "spar" else action_hint(shell, choice, "moving")
    if locomotion == "puppet":
        return _joined(
            say(f"hints.puppeteer.{held}", **hands),
            action_hint(shell, choice, f"puppet-{held}"),
            say("hints.puppeteer.pause") if held == "pinches" else "",
        )
    if device == HEADSET and say.get(f"hints.headset.{locomotion}", ""):
        how = "bare" if bare and locomotion not in (*WALKING, IN_PLACE, "treadmill") else locomotion
        return _joined(
            say(f"hints.headset.{how}", **hands),
            action_hint(shell, choice, held),
            say(f"hints.headset.{held}", **hands),
        )
    if locomotion == "smooth" and device in _DESK:
        return _with_keys(shell, choice, device, f"hints.{device}")
    return _joined(say(f"hints.{locomotion}"), action_hint(shell, choice, device))


def action_hint(shell: Shell, choice: Choice, kind: str) -> str:
    """What there is to do besides moving, with one kind of controls, or nothing.

    A mode that has a table of hints takes none from its game's.
    """
    say, own = shell.say, f"{choice.game}.{choice.mode_name}.hints"
    key = f"{own}.{kind}" if say.under(own) else f"{choice.game}.hints.{kind}"
    return say(key, **_first_keys(shell), **_hands(shell)) if say.get(key, "") else ""


def _hand_hint(shell: Shell, choice: Choice, body: Body, directed: bool) -> str:
    """On steering by hand, with what the sensor sees. `directed` is by the keyboard."""
    if directed:
        return _with_keys(shell, choice, "keyboard", "hints.by_hand.directed")
    parts = [shell.say("hints.by_hand.marker" if body.seen(MARKER) else "hints.by_hand.bare")]
    if kind := _signing(body):
        parts += [action_hint(shell, choice, kind), shell.say(f"hints.by_hand.{kind}")]
    return _joined(*parts)


def _legs_hint(shell: Shell, choice: Choice, locomotion: str, provided: Set[Capability]) -> str:
    """On walking on the spot or on a belt, at a screen, with what the input senses."""
    keys = [locomotion]
    if locomotion == IN_PLACE:
        keys = ["in_place.march", f"in_place.{in_place_turning(provided)}"]
    actions = action_hint(shell, choice, "arms") if provided >= ARMS else ""
    return _joined(*(shell.say(f"hints.{key}") for key in keys), actions)


def in_place_turning(provided: Set[Capability]) -> str:
    """With what a player who walks on the spot turns."""
    if Capability.GAZE in provided:
        return "head"
    if provided >= ARMS:
        return "shoulders" if Capability.ROOT in provided else "hands"
    return "feet"


def controls_in_use(shell: Shell, source: str, locomotion: str, body: Body, bare: bool) -> Controls:
    kind = kinds_in(source)[0]
    if kind == HEADSET:
        kind = "pinches" if bare else "controllers"
    elif kind not in _DESK:
        kind = "pinches" if bare else _signing(body)
    sides = {hand: _hands(shell)[hand].lower() for hand in ("main", "other")}
    return Controls(locomotion, kind, _first_keys(shell) | sides)


def _signing(body: Body) -> str:
    """What a player who holds nothing makes signs with."""
    return "skeleton" if body.seen(ROOT) else "fist" if body.seen(MARKER) else ""


def _hands(shell: Shell) -> dict[str, str]:
    """The names of the main hand and the other, and of the buttons on their controllers."""
    names = {}
    for hand, side in zip(("main", "other"), handedness(shell.settings.left_handed), strict=True):
        names[hand] = shell.say(f"sides.{side}")
        names[f"{hand}_lower"], names[f"{hand}_upper"] = _FACE_BUTTONS[side]
    return names


def _first_keys(shell: Shell) -> dict[str, str]:
    keys = shell.settings.keys.items()
    return {control: key_text(shell, bound[0]) if bound else "-" for control, bound in keys}


def _with_keys(shell: Shell, choice: Choice, device: str, hint: str) -> str:
    return shell.say(hint, actions=action_hint(shell, choice, device), **_first_keys(shell))


def _joined(*parts: str) -> str:
    return "   ·   ".join(filter(None, parts))
