import math
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import launch
from app.choice import Choice
from app.shell import Run
from games import movement
from games.events import Outcome
from games.game import Options
from games.haunted_house import house, plan
from games.haunted_house.furnishing import SPOTS, WARDROBES
from games.haunted_house.ghost import Mood
from games.haunted_house.plan import DOORS, FRONT_DOOR, ROOMS, Opening
from games.haunted_house.rules import HauntedRules
from input.command import CROUCH, TICK_RATE, USE, AvatarCommand
from input.pose import add, bearing, level_distance, limited, scaled, sub

STILL, CROUCHED = AvatarCommand(), AvatarCommand(held=frozenset({CROUCH}))
SHUTTER = AvatarCommand(pressed=(USE,))


def game(seed=1, difficulty="normal", top_speed=4.5):
    return HauntedRules(Options(seed, 1, "escape", difficulty, top_speed))


def run(rules, seconds, command=STILL, until=None):
    kinds = []
    for _ in range(round(seconds * TICK_RATE)):
        if rules.outcome or until in kinds:
            break
        kinds += [event.kind for event in rules.tick(command)]
    return kinds


def visit(rules, spot, command=STILL):
    rules.avatar.put(add(spot, (0, 0, 0.001)))
    return run(rules, 0.15, command)


def meeting(player, ghost, facing=True, **options):
    """The ghost is awake, and pausing on its round."""
    rules = game(**options)
    visit(rules, player)
    rules.ghost.at, rules.ghost.mood = ghost, Mood.PATROL
    rules.ghost.yaw = bearing(sub(player, ghost))[0] + (0 if facing else math.pi)
    return rules


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2)), unique=True))
def test_a_wall_and_its_holes_cover_its_whole_area(cells):
    holes = [Opening(1 + 2 * i, 1.5, 3 * j, 3 * j + 2, True) for i, j in cells]
    parts = list(plan.around((0, 10), (0, 9), holes))
    assert sum((x1 - x0) * (z1 - z0) for x0, x1, z0, z1 in parts) == 90 - 3 * len(holes)


def test_every_room_spot_and_wardrobe_can_be_walked_to_with_room_to_spare():
    ways, world = house.ways(), house.solid()
    assert all(ways.posts.values())
    for goal in [each.front for each in SPOTS] + [each.at for each in WARDROBES]:
        route = ways.route(plan.START, goal)
        assert route[-1] == goal
        for a, b in pairwise(route):
            hit = world.trace(add(a, (0, 0, 1.2)), add(b, (0, 0, 1.2)), (0.4, 0.4, 0.5))
            assert hit.brush is None


@settings(max_examples=25)
@given(st.integers(-(2**63), 2**63))
def test_there_is_a_key_on_each_floor_and_nothing_shares_a_spot(seed):
    rules = game(seed)
    assert [key.at[2] for key in rules.keys] == [plan.GROUND, plan.UPSTAIRS, plan.CELLAR]
    assert len({*rules.keys, *rules.flasks}) == 3 + rules.difficulty.flasks
    assert rules.map_hash == game(seed).map_hash


def test_seeds_move_the_keys():
    assert len({tuple(game(seed).keys) for seed in range(20)}) > 12


def test_a_slow_walker_can_follow_the_route_hint_up_and_down_the_stairs_and_out():
    rules = game(top_speed=1.0)
    rules.ghost.tick = lambda *_: None
    route = []
    while not rules.outcome and rules.seconds < rules.par:
        route = route or rules.route()
        step = scaled((*sub(route[0], rules.avatar.feet)[:2], 0), 20)
        rules.tick(AvatarCommand(wish=limited(step, 1.0)))
        if level_distance(route[0], rules.avatar.feet) < 0.1:
            del route[0]
    assert (rules.outcome, rules.summary().stars) == (Outcome.WON, 3)


def test_the_front_door_holds_until_the_last_key():
    rules, mat = game(), FRONT_DOOR.beside(0.6)
    for key in rules.keys:
        visit(rules, plan.START)
        assert visit(rules, mat) == ["locked"]
        found = visit(rules, key.front)
        assert found.count("key") == 1
    assert "unlocked" in found
    assert "won" in visit(rules, mat)
    assert rules.score > 1000


def test_doors_open_for_the_player_shut_behind_them_and_block_sight():
    rules = meeting((11.5, 2.2, 0), (6.5, 2.2, 0))
    assert "seen" not in run(rules, 0.2)
    assert {"door_open", "seen"} <= set(visit(rules, DOORS[0].beside(-1.8)))
    assert "door_shut" in visit(rules, plan.START)


@pytest.mark.parametrize(
    ("metres", "facing", "shuttered", "stance", "seen"),
    [
        (6.5, True, False, STILL, True),
        (6.5, True, True, STILL, False),
        (4.0, True, True, STILL, True),
        (4.0, True, True, CROUCHED, False),
        (4.0, False, False, STILL, True),
        (2.0, False, True, STILL, False),
        (1.0, False, True, CROUCHED, True),
    ],
)
def test_what_the_ghost_sees(metres, facing, shuttered, stance, seen):
    rules = meeting((8.7, 2.0, 0), (8.7 + metres, 2.0, 0), facing)
    rules.shuttered = shuttered
    assert ("seen" in run(rules, 0.15, stance)) == seen


@pytest.mark.parametrize(("stance", "seen"), [(STILL, True), (CROUCHED, False)])
def test_furniture_hides_someone_who_crouches_behind_it(stance, seen):
    rules = meeting((4.6, 12.8, 0), (4.6, 9.5, 0))
    assert ("seen" in run(rules, 0.15, stance)) == seen


@pytest.mark.parametrize(
    ("speed", "held", "top_speed", "heard"),
    [(4.5, (), 4.5, True), (2.8, (), 4.5, False), (4.5, (CROUCH,), 4.5, False), (1, (), 1, False)],
)
def test_only_running_is_heard_through_a_wall(speed, held, top_speed, heard):
    rules = meeting((9.0, 2.0, 0), (17.0, 6.9, 0), top_speed=top_speed)
    kinds = run(rules, 4 / speed, AvatarCommand(wish=(speed, 0, 0), held=frozenset(held)))
    assert "footstep" in kinds
    assert ("heard" in kinds) == heard


def test_it_chases_searches_where_it_lost_the_player_and_gives_up():
    wardrobe = next(each for each in WARDROBES if each.room == "parlour")
    rules = meeting(wardrobe.front, (3.0, 14.0, 0))
    assert "seen" in run(rules, 0.2)
    assert "hide" in visit(rules, wardrobe.at)
    assert (rules.hidden, rules.shining) == (True, False)
    assert "searching" in run(rules, 10, until="searching")
    assert math.dist(rules.ghost.at, wardrobe.front) < 0.5
    assert "gives_up" in run(rules, 12, until="gives_up")
    assert (rules.ghost.mood, rules.hearts) == (Mood.PATROL, 2)


def test_a_wardrobe_is_no_help_if_the_ghost_watches_you_get_in():
    wardrobe = next(each for each in WARDROBES if each.room == "parlour")
    rules = meeting(wardrobe.front, add(wardrobe.front, (0, 1.2, 0)))
    run(rules, 0.2)
    visit(rules, wardrobe.at)
    assert "caught" in run(rules, 4)
    assert (rules.hearts, rules.ghost.mood, rules.outcome) == (1, Mood.WITHDRAW, None)


@pytest.mark.parametrize("wardrobe", WARDROBES[::2], ids=lambda each: each.room)
def test_nobody_can_hide_for_ever(wardrobe):
    rules = game(difficulty="hard")
    visit(rules, wardrobe.place((0.3, -0.25, 0)))
    kinds = run(rules, 120, CROUCHED)
    assert kinds.index("dust") < kinds.index("sneeze") < kinds.index("lost")


def test_oil_burns_slower_behind_the_shutter_runs_out_and_is_refilled():
    bright, dark = game(), game()
    dark.tick(SHUTTER)
    run(bright, 4), run(dark, 4)
    assert 1 - bright.oil == pytest.approx(5 * (1 - dark.oil), rel=0.02)
    assert "oil" not in visit(bright, bright.flasks[0].front)  # It is left until it is needed.
    visit(bright, plan.START)
    bright.oil = 0.005
    assert "oil_out" in run(bright, 1)
    assert not bright.shining
    assert visit(bright, bright.flasks[0].front).count("oil") == 1
    assert bright.shining


def test_the_ghost_and_the_oil_keep_pace_with_the_technique():
    results = []
    for top_speed in (4.5, 1.0):
        rules = game(top_speed=top_speed)
        run(rules, 14 * 4.5 / top_speed)
        results.append((*rules.ghost.at, rules.oil))
    assert results[0] == pytest.approx(results[1], abs=0.1)
    assert math.dist(results[0][:3], game().ghost.at) > 2


@pytest.mark.parametrize("seed", [1, 2])
def test_standing_still_loses(seed):
    rules = game(seed)
    run(rules, 180)
    assert (rules.outcome, rules.score, rules.room) == (Outcome.LOST, 0, ROOMS["hall"])


def test_the_bot_wins():
    match = launch.play(Run("none", one_game=True), Choice("haunted-house", seed=5, autoplay=True))
    assert (match.outcome, match.rules.avatar.falls) == (Outcome.WON, 0)


@pytest.mark.parametrize(("metres", "heard"), [(2.5, False), (4.0, True)])
def test_only_a_long_teleport_is_heard_through_a_wall(metres, heard):
    rules = meeting((13.0 - metres, 2.0, 0), (17.0, 6.9, 0))
    kinds = [event.kind for event in rules.tick(AvatarCommand(teleport=(13.0, 2.0, 0)))]
    assert "teleport" in kinds
    assert (rules.ghost.mood is Mood.INVESTIGATE) == heard


def test_a_teleport_through_the_ghost_in_a_chase_is_caught():
    rules = meeting((9.5, 2.0, 0), (12.0, 2.0, 0))
    rules.ghost.mood = Mood.CHASE
    assert "caught" in [event.kind for event in rules.tick(AvatarCommand(teleport=(14.5, 2, 0)))]


def test_a_shut_door_stops_a_teleport_and_an_open_one_does_not():
    rules, door = game(), DOORS[0]
    visit(rules, door.beside(2.6))
    assert rules.avatar.landing(door.beside(-0.9)) is None
    assert "door_open" in run(rules, 0.1, AvatarCommand(teleport=door.beside(0.5)))
    assert rules.avatar.landing(door.beside(-0.9))


@pytest.mark.parametrize("wardrobe", WARDROBES)
def test_one_can_teleport_into_a_wardrobe_and_out(wardrobe):
    rules = game()
    visit(rules, wardrobe.front)
    assert "hide" in run(rules, 0.6, AvatarCommand(teleport=wardrobe.at))
    assert "emerge" in run(rules, 0.6, AvatarCommand(teleport=wardrobe.front))


@pytest.mark.parametrize("flight", plan.FLIGHTS)
def test_one_can_teleport_from_any_stair_to_any_other(flight):
    rules, x = game(), (flight.x0 + flight.x1) / 2
    treads = [
        (x, flight.foot + (step + 0.5) * flight.tread, flight.bottom + (step + 1) * plan.RISER)
        for step in range(flight.steps)
    ]
    for start in treads:
        visit(rules, add(start, (0, 0, plan.RISER)))
        assert all(map(rules.avatar.landing, treads))


def test_no_teleport_ends_in_a_wall_or_outside_the_house():
    rules, chance, hops = game(), random.Random(1), 0
    avatar = rules.avatar
    for post in (post for posts in rules.ways.posts.values() for post in posts):
        visit(rules, post)
        for _ in range(12):
            offset = (chance.uniform(-4, 4), chance.uniform(-4, 4), chance.choice((0, 0, 0.6, -2)))
            if feet := avatar.landing(add(post, offset)):
                hops += 1
                assert plan.room_at(feet)
                assert movement.fits(avatar.mover._replace(feet=feet), avatar.world, avatar.gait)
    assert hops > 300
