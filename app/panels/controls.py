"""Puts the controls into words, with the keys as the player's own keyboard labels them."""

from app.choice import Choice
from app.shell import Shell


def key_text(shell: Shell, key: str) -> str:
    return shell.say.get(f"key_names.{key}", "") or shell.display.key_label(key).upper()


def controls_hint(shell: Shell, choice: Choice, source: str, locomotion: str) -> str:
    """One line on how to move."""
    if locomotion == "smooth" and source in ("keyboard", "gamepad"):
        keys = shell.settings.keys.items()
        first = {control: key_text(shell, bound[0]) if bound else "-" for control, bound in keys}
        of_mode = f"{choice.game}.{choice.mode_name}.hints.{source}"
        key = of_mode if shell.say.get(of_mode, "") else f"{choice.game}.hints.{source}"
        actions = shell.say(key, **first)
        return shell.say(f"hints.{source}", actions=actions, **first)
    return shell.say(f"hints.{locomotion}")
