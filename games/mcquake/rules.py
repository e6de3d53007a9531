"""The cafeteria's modes by name."""

from games.game import Options
from games.mcquake.course import Course
from games.mcquake.fight import FoodFight
from games.mcquake.targets import Range
from games.two_minutes import TWO_MINUTE

CafeteriaRules = FoodFight | Range | Course

MODES: dict[str, type[CafeteriaRules]] = {
    "food-fight": FoodFight,
    "range": Range,
    "route": Course,
    TWO_MINUTE: FoodFight,
}


def cafeteria_rules(options: Options) -> CafeteriaRules:
    return MODES[options.mode](options)
