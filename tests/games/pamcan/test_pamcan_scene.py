import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.collision import World
from games.pamcan import sight, sounds
from games.pamcan.board import board_for, centre_of, index_at
from games.pamcan.ghosts import NAMES
from games.pamcan.walls import build_walls
from input.pose import add, lerp, turned

offsets = st.floats(-1, 1)


@cache
def surveyed(level):
    board = board_for(level)
    return board, World(board.brushes()), sight.survey(board)


@settings(max_examples=30)
@given(st.sampled_from((1, 5)), st.data(), offsets, offsets)
def test_culling_hides_no_tile_that_can_be_seen(level, data, dx, dy):
    board, world, survey = surveyed(level)
    middle = add(centre_of(data.draw(st.sampled_from(list(board.links)))), (0, 0, 1.6))
    eye = world.trace(middle, add(middle, (dx, dy, 0)), (0.2, 0.2, 0.2)).end
    eye = (eye[0] % board.period, *eye[1:])
    seen = survey[index_at(eye[1]), index_at(eye[0])]
    for degree in range(0, 360, 3):
        end = world.trace(eye, add(eye, turned((0, 15, 0), math.radians(degree)))).end
        x, y, _ = np.array([lerp(eye, end, step / 20) for step in range(21)]).T
        assert seen[sight.number_of(board, x, y)].all()
    assert seen.sum() < board.width * board.height


def test_the_walls_that_are_drawn_stand_where_the_solid_ones_do():
    board, world, _ = surveyed(1)
    for x, y, _, nx, ny in build_walls(board)["image"].vertices[::7, :5].tolist():
        assert not world.fits((x - nx * 0.3, y - ny * 0.3, 1), (0.01,) * 3)
        in_house = board.at(index_at(x + nx * 0.3), index_at(y + ny * 0.3)) in "H-"
        assert in_house or world.fits((x + nx * 0.3, y + ny * 0.3, 1), (0.01,) * 3)


def test_a_teleport_has_a_sound_and_each_ghost_a_placed_voice_unlike_the_others():
    bank = sounds.compose()
    assert abs(bank["teleport"]).max() > 1000
    spectra = []
    for name in NAMES:
        assert bank[name].ndim == bank[f"{name} scared"].ndim == 1
        bands = np.add.reduceat(np.abs(np.fft.rfft(bank[name])) ** 2, 2 ** np.arange(6, 15))
        spectra.append(bands / np.linalg.norm(bands))
    likeness = np.array(spectra) @ np.array(spectra).T
    assert np.diag(likeness) == pytest.approx(1)
    assert np.triu(likeness, 1).max() < 0.8
