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


def input_name(shell: Shell, source: str) -> str:
    first, *others = kinds_in(source)  # An argument may hold commas too.
    kinds = [first, *(kind for kind in others if kind in sources())]
    return " + ".join(shell.say.get(f"inputs.{kind}", kind) for kind in kinds)


def key_text(shell: Shell, key: str) -> str:
    return shell.say.get(f"key_names.{key}", "") or shell.display.key_label(key).upper()


def hint_for(shell: Shell, choice: Choice, source: str, pilot: Pilot, bare: bool = False) -> str:
    """One line on how to play through this pilot, with what its input has sensed so far."""
    if pilot.locomotion == "hand" or (pilot.directed and choice.travels):
        return hand_hint(shell, choice, pilot.body, pilot.directed)
    if pilot.locomotion == IN_PLACE and not choice.uses(HEADSET):
        return in_place_hint(shell, choice, pilot.source.provides)
    if pilot.directed and not choice.travels:
        return directed_hint(shell, choice)
    return controls_hint(shell, choice, source, pilot.locomotion, bare)


def controls_hint(
    shell: Shell, choice: Choice, source: str, locomotion: str, bare: bool = False
) -> str:
    """One line on how to move. `bare` is for hands that hold no controllers."""
    say = shell.say
    if locomotion == "spar" and source in ("keyboard", "gamepad"):
        return _with_keys(shell, choice, source, f"hints.by_buttons.{source}")
    if not choice.travels:
        return say("hints.spar" if locomotion == "spar" else f"{choice.game}.hints.moving")
    if locomotion == "puppet":
        main, other = (say(f"sides.{side}") for side in handedness(shell.settings.left_handed))
        kind = "controllers" if source == HEADSET and not bare else "pinches"
        return say(f"hints.puppeteer.{kind}", main=main, other=other)
    if source == HEADSET and (how := say.get(f"hints.headset.{locomotion}", "")):
        main, other = (say(f"sides.{side}") for side in handedness(shell.settings.left_handed))
        kind = "pinches" if bare else "controllers"
        actions = say.get(f"{choice.game}.hints.{kind}", "")
        on_foot = locomotion in (*WALKING, IN_PLACE)
        parts = (
            say.get("hints.headset.bare", "") if bare and not on_foot else how,
            actions,
            say.get(f"hints.headset.{kind}", ""),
        )
        return "   ·   ".join(filter(None, parts)).format(main=main, other=other)
    if locomotion == "smooth" and source in ("keyboard", "gamepad"):
        return _with_keys(shell, choice, source, f"hints.{source}")
    return shell.say(f"hints.{locomotion}")


def hand_hint(shell: Shell, choice: Choice, body: Body, directed: bool) -> str:
    """One line on steering by hand, with what the sensor sees. `directed` is by the keyboard."""
    if directed:
        return _with_keys(shell, choice, "keyboard", "hints.by_hand.directed")
    say = shell.say
    parts = [say("hints.by_hand.marker" if body.seen(MARKER) else "hints.by_hand.bare")]
    if kind := "skeleton" if body.seen(ROOT) else "fist" if body.seen(MARKER) else None:
        parts += [say.get(f"{choice.game}.hints.{kind}", ""), say(f"hints.by_hand.{kind}")]
    return "   ·   ".join(filter(None, parts))


def in_place_hint(shell: Shell, choice: Choice, provided: Set[Capability]) -> str:
    """One line on walking on the spot, with what the input senses."""
    parts = [shell.say(f"hints.in_place.{each}") for each in ("march", in_place_turning(provided))]
    parts.append(shell.say.get(f"{choice.game}.hints.arms", "") if provided >= ARMS else "")
    return "   ·   ".join(filter(None, parts))


def in_place_turning(provided: Set[Capability]) -> str:
    """With what a player who walks on the spot turns."""
    if Capability.GAZE in provided:
        return "head"
    if provided >= ARMS:
        return "shoulders" if Capability.ROOT in provided else "hands"
    return "feet"


def directed_hint(shell: Shell, choice: Choice) -> str:
    """For a game without travel, when the keyboard directs the simulated person."""
    return _with_keys(shell, choice, "keyboard", "hints.by_buttons.keyboard")


def controls_in_use(shell: Shell, source: str, locomotion: str, body: Body, bare: bool) -> Controls:
    kind = kinds_in(source)[0]
    if kind == HEADSET:
        kind = "pinches" if bare else "controllers"
    elif kind not in ("keyboard", "gamepad"):
        kind = (
            "pinches"
            if bare
            else "skeleton"
            if body.seen(ROOT)
            else "fist"
            if body.seen(MARKER)
            else ""
        )
    main, other = (
        shell.say(f"sides.{side}").lower() for side in handedness(shell.settings.left_handed)
    )
    return Controls(locomotion, kind, _first_keys(shell) | {"main": main, "other": other})


def _first_keys(shell: Shell) -> dict[str, str]:
    keys = shell.settings.keys.items()
    return {control: key_text(shell, bound[0]) if bound else "-" for control, bound in keys}


def _with_keys(shell: Shell, choice: Choice, source: str, hint: str) -> str:
    first = _first_keys(shell)
    of_mode = f"{choice.game}.{choice.mode_name}.hints.{source}"
    key = of_mode if shell.say.get(of_mode, "") else f"{choice.game}.hints.{source}"
    return shell.say(hint, actions=shell.say(key, **first), **first)
