"""A sample of the matrix that has every input, technique and game in it."""

import pytest

from benchmarks.matrix import table
from benchmarks.matrix_cells import INPUTS, Cell, Played, cells, play
from games.table import GAMES
from locomotion.table import TECHNIQUES

SECONDS = 20.0


def sample():
    """Each time, the cell that adds the most, and of those the one with the rarest parts."""
    left, chosen = list(cells()), []
    missing = {*INPUTS, *TECHNIQUES, *GAMES}
    while missing:
        rarity = {name: 1 / max(1, sum(name in cell for cell in left)) for name in missing}
        best = max(left, key=lambda cell: sum(1 + rarity[name] for name in cell if name in missing))
        assert missing & set(best), f"No cell has {missing}."
        missing -= set(best)
        chosen.append(best)
    return chosen


@pytest.mark.parametrize("cell", sample(), ids=str)
def test_the_bot_gets_on_with_the_game(cell):
    played = play(cell, SECONDS)
    assert played.outcome in ("timeout", "won")
    assert played.falls == 0
    assert played.score > 0 if cell.game == "boxing" else played.metres > 8


def test_the_table_shows_a_loss_and_a_mode_that_is_not_the_usual_one():
    won, lost = Played("won", 75.0, 90.0, 0, 5, 1.0), Played("lost", 9.0, 2.0, 0, 0, 1.0)
    rows = table(
        {
            Cell("sim-psd", "hand", "maze", "classic"): lost,
            Cell("sim-psd", "hand", "mcquake", "route"): won,
        }
    ).splitlines()
    assert rows[2] == "| `sim-psd` | `hand` | **lost** |  | 1:15 (route) |  |  |  |"
