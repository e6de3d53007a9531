"""What every game's two-minute version shares: its name, its length, and how much it may ask."""

from games.game import Options
from input.command import TICK_RATE

TWO_MINUTE = "two-minute"  # the mode
SECONDS = 120.0
TICKS = round(SECONDS * TICK_RATE)  # by which it has an outcome, whatever the player does
WARNING_SECONDS = 30.0
# Shares of the top speed that a player must average. Newcomers stop, turn and lose their way.
PACES = {"easy": 0.3, "normal": 0.42, "hard": 0.55}


def is_brief(options: Options) -> bool:
    return options.mode == TWO_MINUTE


def errand(options: Options) -> float:
    """How many metres a player can be asked to go, so that a slow technique gets a shorter task."""
    return PACES[options.difficulty] * options.top_speed * SECONDS
