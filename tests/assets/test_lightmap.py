import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from assets import shapes
from assets.brush import Brush, block, ramp
from assets.lighting import Lamp, Lighting
from assets.lightmap import bake_light, lit_meshes
from assets.mesh import COLUMNS, Material, join, unit
from assets.voxels import Voxels
from games.collision import World

PLAIN = Material(0)
GROUND = Brush((-4, -4, -0.3), (4, 4, 0))
SOLIDS = [GROUND, block((0, 0), 0.02, 8, 0, 2), ramp((1, -2, 0), (3, 2, 1.5), 1)]
VOXELS = Voxels(SOLIDS, np.array([-4, -4, -0.3]), np.array([4, 4, 3.0]))
points = st.tuples(st.floats(-3.5, 3.5), st.floats(-3.5, 3.5), st.floats(0.2, 2.8))


@given(points, points)
def test_voxel_rays_agree_with_exact_sweeps_but_for_grazes(start, end):
    world, way, margin = World(SOLIDS), np.subtract(end, start), (0.12,) * 3
    assume(np.linalg.norm(way) > 0.5 and world.fits(start, margin) and world.fits(end, margin))
    (distance,) = VOXELS.trace(np.array([start]), unit(way), np.linalg.norm(way))
    if world.trace(start, end, margin).brush is None:
        assert distance == np.inf
    elif start[0] * end[0] < 0 and max(start[2], end[2]) < 1.9:  # through the thin wall
        assert distance < np.linalg.norm(way)


def floor_light(lighting, *solids):
    balls = [shapes.ball(0.2, PLAIN).moved((x, 2, 1)) for x in (-2, 2)]
    room = join(
        [shapes.floor(-4, -4, 4, 4, PLAIN), *balls, shapes.ball(0.1, PLAIN).moved((0, 0, 3))]
    )
    baked = bake_light({"room": room}, [GROUND, *solids], lighting, 0.1)
    light = lit_meshes(baked)["room"].vertices[:, COLUMNS:]
    assert (light[:4, 2] == -1).all() and (light[4:] >= 0).all()

    def at(x, y):
        place = light[0, :2] + (light[2, :2] - light[0, :2]) * (np.array([x, y]) + 4) / 8
        column, row = (place * baked["lightmap"].shape[1::-1]).astype(int)
        return (baked["lightmap"][row, column, 0] / 127.5) ** 2

    size = len(balls[0].vertices)
    return at, light[4 : 4 + size].mean(), light[4 + size : 4 + 2 * size].mean()


def test_a_thin_wall_keeps_a_lamps_light_to_its_side():
    lighting = Lighting([Lamp((-2, 0, 1.5), (1, 1, 1), 8)], ambient=(0.04, 0.04, 0.04))
    at, near_ball, far_ball = floor_light(lighting, block((0, 0), 0.02, 8, 0, 3))
    assert at(-2, 0) > at(-2, 3) > 0.3
    assert at(2, 0) == pytest.approx(0.04, abs=0.01)
    assert at(0.15, 0) < at(2, 0)  # occlusion in the corner, and no leak
    assert near_ball > 2 * far_ball


def test_the_sun_casts_a_roofs_shadow_to_one_side():
    lighting = Lighting(ambient=(0, 0, 0), sun=(2, 2, 2), sun_direction=(1, 0, 1))
    at, _, _ = floor_light(lighting, block((0, 0), 2, 2, 2, 2.1))
    assert (at(-2, 0), at(0.5, 0)) == pytest.approx((0, 2**0.5), abs=0.05)
