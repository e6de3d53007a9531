"""The cafeteria's modes by name."""

from games.game import Options
from games.mcquake.course import Course
from games.mcquake.fight import FoodFight
from games.mcquake.targets import Range

CafeteriaRules = FoodFight | Range | Course

MODES: dict[str, type[CafeteriaRules]] = {"food-fight": FoodFight, "range": Range, "route": Course}


def cafeteria_rules(options: Options) -> CafeteriaRules:
    return MODES[options.mode](options)
