import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import launch
from app.choice import Choice
from app.shell import Run
from games.events import Outcome
from games.game import Options
from games.maze import grounds
from games.maze.layout import LEVELS
from games.maze.plots import in_sight
from games.maze.rules import MazeRules
from games.navigation import route_length
from input.command import AvatarCommand
from input.pose import add, lerp, turned

mazes = st.builds(
    lambda seed, level: maze(seed, level), st.integers(-5, 10**9), st.integers(1, len(LEVELS))
)


def maze(seed=1, level=1, difficulty="normal", top_speed=4.5):
    return MazeRules(Options(seed, level, "classic", difficulty, top_speed))


def visit(rules, spot):
    rules.avatar.put(add(spot, (0, 0, 0.001)))
    return [event.kind for event in rules.tick(AvatarCommand())]


@given(mazes)
def test_each_key_comes_before_its_gate_and_no_gate_can_be_skirted(rules):
    graph, layout = rules.graph, rules.layout
    start, gates = (
        graph.node(grounds.centre_of(layout.start)),
        [graph.node(at) for at in rules.gate_spots],
    )
    for index, key in enumerate(rules.key_spots):
        assert graph.route(start, graph.node(key), shut=gates[index:])
        assert not graph.route(start, graph.node(rules.goal), shut=[gates[index]])
    assert len(rules.key_spots) == LEVELS[rules.options.level - 1].gates
    assert len({cell for passage in layout.passages for cell in passage}) == layout.size**2
    assert len(layout.passages) > layout.size**2 - 1 + len(layout.clearings)  # so there are loops


@settings(max_examples=12)
@given(mazes)
def test_a_walker_fits_along_every_link_but_the_gates(rules):
    graph, world, up = rules.graph, rules.avatar.world, (0, 0, 1)
    for point, links in zip(graph.points, graph.links, strict=True):
        for other in (graph.points[each] for each in links):
            if point not in rules.gate_spots:
                hit = world.trace(add(point, up), add(other, up), (0.25, 0.25, 0.8))
                assert (hit.brush is not None) == (other in rules.gate_spots)


@settings(max_examples=15)
@given(mazes, st.integers())
def test_culling_hides_no_cell_that_can_be_seen(rules, seed):
    chance, world = random.Random(seed), rules.avatar.world
    eye = add(
        chance.choice(rules.graph.points),
        (chance.uniform(-0.5, 0.5), chance.uniform(-0.5, 0.5), 1.6),
    )
    seen = in_sight(
        set(rules.layout.passages), add(eye, turned((0, 0.33, 0), chance.uniform(0, 7)))
    )
    for degree in range(360):
        end = world.trace(eye, add(eye, turned((0, 60, 0), math.radians(degree)))).end
        assert {grounds.cell_at(lerp(eye, end, step / 20)) for step in range(21)} <= seen
    assert len(seen) < rules.layout.size**2


def test_levels_grow_and_seeds_differ():
    routes = [
        sum(maze(seed, level + 1).shortest for seed in range(12)) for level in range(len(LEVELS))
    ]
    assert all(a < b for a, b in pairwise(routes))
    assert maze(1).map_hash == maze(1).map_hash != maze(2).map_hash


def test_a_gate_holds_until_its_key_is_found():
    rules = maze()
    gate, (near, far) = (
        rules.gate_spots[0],
        (add(grounds.centre_of(c), (0, 0, 1)) for c in rules.layout.gates[0]),
    )
    beside = lerp(gate, (*near[:2], 0), 0.5)
    assert visit(rules, beside) == ["locked"]
    assert visit(rules, beside) == []
    assert not rules.avatar.world.clear(near, far)
    assert visit(rules, rules.key_spots[0]) == ["key"]
    assert visit(rules, beside) == ["gate"]
    assert rules.avatar.world.clear(near, far)
    assert rules.route()[-1] == rules.goal


def test_the_map_fills_in_and_apples_count_once():
    rules = maze()
    known, apple = len(rules.explored), grounds.centre_of(rules.layout.apples[-1])
    assert visit(rules, apple) + visit(rules, apple) == ["apple"]
    assert known < len(rules.explored) < rules.layout.size**2
    assert rules.score == 75


@pytest.mark.parametrize(("pars", "stars"), [(0.9, 3), (1.5, 2), (2.5, 1)])
def test_stars_follow_par(pars, stars):
    rules = maze()
    rules.ticks = round(rules.par * pars * 90)
    assert visit(rules, rules.goal) == ["won"]
    assert rules.summary().stars == stars


def test_par_comes_from_the_shortest_route_at_the_techniques_speed():
    quick, slow = maze(top_speed=4.0), maze(top_speed=1.0)
    assert route_length(quick.route()) < quick.shortest
    assert (
        slow.par
        == pytest.approx(2.4 * slow.shortest, abs=5)
        == pytest.approx(4 * quick.par, abs=20)
    )


def test_standing_still_loses_at_sunset():
    rules = maze(difficulty="hard")
    while not rules.outcome:
        rules.tick(AvatarCommand())
    assert (rules.outcome, rules.seconds) == (Outcome.LOST, pytest.approx(rules.sunset))


@pytest.mark.parametrize(("source", "level"), [("keyboard", 1), ("keyboard", 5), ("gamepad", 3)])
def test_the_bot_wins(source, level):
    match = launch.play(
        Run("none", one_game=True), Choice("maze", source, seed=level, level=level, autoplay=True)
    )
    assert (match.outcome, match.rules.avatar.falls) == (Outcome.WON, 0)
    assert match.rules.avatar.distance == pytest.approx(match.rules.shortest, rel=0.25)


def test_a_teleport_takes_the_key_on_its_way_and_does_not_pass_a_locked_gate():
    rules = maze()
    before, beyond = map(grounds.centre_of, rules.layout.gates[0])
    visit(rules, before)
    assert rules.avatar.landing(beyond) is None
    visit(rules, add(rules.key_spots[0], (-1.2, 0, 0)))
    assert not rules.has_key[0]
    rules.tick(AvatarCommand(teleport=add(rules.key_spots[0], (1.2, 0, 0))))
    assert rules.has_key[0]
    visit(rules, lerp(before, beyond, 0.2))
    assert rules.avatar.landing(beyond)
