"""The rules of each mode."""

from games.boxing.bout import Bout
from games.boxing.training import Training
from games.game import Options
from games.two_minutes import TWO_MINUTE

BoxingRules = Bout | Training
MODES: dict[str, type[BoxingRules]] = {"bout": Bout, "training": Training, TWO_MINUTE: Bout}


def boxing_rules(options: Options) -> BoxingRules:
    return MODES[options.mode](options)
