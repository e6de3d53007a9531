import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import launch
from app.choice import Choice
from app.shell import Run
from games.events import Outcome
from games.game import Options, state_hash
from games.pamcan import ghosts
from games.pamcan.board import PITCH, TOUCH, board_for, centre_of
from games.pamcan.ghosts import TARGETS, Hunt, Mode
from games.pamcan.mazes import MAZES
from games.pamcan.rules import EXTRA_LIFE_SCORE, WAVES, PamcanRules, Phase
from input.command import TICK, AvatarCommand
from input.pose import Pose, add

LEVELS = range(1, len(MAZES) + 1)
STILL = AvatarCommand()


def game(seed=1, level=1, difficulty="normal", top_speed=4.5):
    """Past the count-down."""
    rules = PamcanRules(Options(seed, level, "classic", difficulty, top_speed))
    rules.phase = Phase.HUNT
    return rules


def ghostless(**options):
    rules = game(**options)
    for ghost in rules.ghosts:
        ghost.wait = math.inf
    return rules


def kinds(events):
    return [event.kind for event in events]


def visit(rules, tile):
    rules.avatar.put(add(centre_of(tile), (0, 0, 0.001)))
    return kinds(rules.tick(AvatarCommand()))


def wait_for(rules, kind, command=STILL, most=60):
    """The seconds until that event."""
    for tick in range(1, round(most / TICK)):
        if kind in kinds(rules.tick(command)):
            return tick * TICK
    raise AssertionError(f"no {kind}")


def put_ghost(rules, index, tile, toward=None):
    ghost = rules.ghosts[index]
    ghost.mode, ghost.tile, ghost.along = Mode.ROAMING, tile, 0.0
    ghost.toward = toward or rules.board.links[tile][0]
    return ghost


@pytest.mark.parametrize("level", LEVELS)
def test_a_maze_is_connected_has_no_dead_end_and_can_be_walked(level):
    rules = game(level=level)
    board, world = rules.board, rules.avatar.world
    assert len(board.steps[board.start]) == len(board.links)
    assert min(map(len, board.links.values())) == 2
    assert len(board.powers) == 4
    for tile, others in board.links.items():
        here = add(centre_of(tile), (0, 0, 1))
        for other in others:
            there = board.near_copy(add(centre_of(other), (0, 0, 1)), here)
            assert world.trace(here, there, (0.4, 0.4, 0.8)).brush is None
    for tile in (*board.find("#"), *board.house, *board.gate):
        assert not world.fits(add(centre_of(tile), (0, 0, 1)), (0.25, 0.25, 0.8))


def test_levels_rise():
    for before, after in pairwise(game(level=level) for level in LEVELS):
        assert len(before.pills) < len(after.pills)
        assert before.ghost_speed < after.ghost_speed < 4.5
        assert before.fright_seconds > after.fright_seconds


@given(st.sampled_from(LEVELS), st.data(), st.floats(-math.pi, math.pi))
def test_no_corner_is_out_of_a_ghosts_reach(level, data, angle):
    rules = game(level=level)
    board = rules.board
    start = add(centre_of(data.draw(st.sampled_from(list(board.links)))), (0, 0, 1))
    push = add(start, (3 * math.cos(angle), 3 * math.sin(angle), 0))
    feet = rules.avatar.world.trace(start, push, (0.25, 0.25, 0.8)).end
    nearest = board.near_copy(centre_of(board.tile_at(feet)), feet)
    assert max(abs(nearest[0] - feet[0]), abs(nearest[1] - feet[1])) <= TOUCH


def test_pills_count_once_fruit_comes_twice_and_the_last_pill_wins():
    rules = ghostless()
    first = rules.board.pills[1]
    assert visit(rules, first) + visit(rules, first) == ["pill"]
    assert rules.score == 10
    events = []
    for tile in list(rules.pills):
        assert rules.outcome is None
        events += visit(rules, tile)
        if rules.fruit:
            events += visit(rules, rules.fruit)
    assert (events.count("fruit"), events.count("power"), events[-1]) == (2, 4, "won")
    assert rules.score == (len(rules.board.pills) - 4) * 10 + 4 * 50 + 2 * 300 + 3 * 500
    assert rules.summary().stars == 3


def test_fruit_spoils():
    rules = ghostless()
    for tile in rules.board.pills:
        if "ripe" in visit(rules, tile):
            break
    assert wait_for(rules, "spoilt") == pytest.approx(25, abs=0.05)
    assert rules.fruit is None


def test_eaten_ghosts_double_in_worth_fly_home_and_come_out_dangerous():
    rules = ghostless()
    power = rules.board.powers[0]
    visit(rules, power)
    worth = []
    for index in range(4):
        put_ghost(rules, index, power)
        before = rules.score
        assert visit(rules, power) == ["gulp"]
        worth.append(rules.score - before)
    assert worth == [200, 400, 800, 1600]
    wait_for(rules, "home")
    home = next(ghost for ghost in rules.ghosts if ghost.mode is Mode.HOUSED)
    assert home.tile == home.bed in rules.board.house
    wait_for(rules, "release")
    assert home.abroad and not home.frightened


def test_a_fright_turns_ghosts_back_holds_the_waves_and_warns_before_it_ends():
    rules = ghostless()
    ghost = put_ghost(rules, 0, (11, 17), (12, 17))
    visit(rules, rules.board.powers[0])
    assert ghost.frightened and ghost.tile[0] >= ghost.toward[0]
    assert rules.speed_of(0) < rules.ghost_speed
    ghost.mode = Mode.HOUSED
    assert wait_for(rules, "warning") == pytest.approx(rules.fright_seconds - 3, abs=0.05)
    assert wait_for(rules, "calm") == pytest.approx(3, abs=0.05)
    assert not ghost.frightened
    assert wait_for(rules, "chase") == pytest.approx(WAVES[0], abs=0.05)
    assert wait_for(rules, "scatter") == pytest.approx(WAVES[1], abs=0.05)


def test_each_ghost_has_its_own_target():
    board = board_for(1)
    player, far = (7, 15), (19, 1)
    hunt = Hunt(board, player, (1, 0), (5, 15), {(3, 17): None, (17, 1): None})
    assert [target(hunt, far) for target in TARGETS] == [
        player,
        (7 + ghosts.AMBUSH_TILES, 15),
        (9, 15),
        (17, 1),
    ]
    assert {target(hunt, (9, 15)) for target in TARGETS} == {player}


def test_a_catch_costs_a_life_and_keeps_the_pills_eaten():
    rules = ghostless()
    tile = rules.board.pills[1]
    put_ghost(rules, 2, tile)
    assert visit(rules, tile) == ["pill", "caught"]
    wait_for(rules, "ready")
    assert (rules.lives, rules.tile, tile in rules.pills) == (2, rules.board.start, False)
    assert all(ghost.mode is Mode.HOUSED for ghost in rules.ghosts)


def test_one_extra_life():
    rules = ghostless()
    rules.score = EXTRA_LIFE_SCORE - 10
    assert visit(rules, rules.board.pills[1]) == ["pill", "life"]
    assert visit(rules, rules.board.pills[2]) == ["pill"]
    assert rules.lives == 4


@pytest.mark.parametrize("way", [-1, 1])
def test_the_tunnel_wraps_without_a_jolt(way):
    rules = ghostless()
    board, command = rules.board, AvatarCommand(wish=(4.5 * way, 0, 0))
    visit(rules, (-2 * way % board.width, board.tunnel[0][1]))
    wait_for(rules, "wrap", command, most=3)
    before, after = (rules.avatar.view(share, None).position for share in (0, 1))
    assert after[0] - before[0] == pytest.approx(4.5 * way * TICK)
    assert min(after[0], board.period - after[0]) < 0.1
    assert rules.avatar.distance == pytest.approx(2 * PITCH, abs=0.1)


def test_view_height_passes_straight_through():
    covered = []
    for height in (1.7, 0.9):
        rules = ghostless()
        rules.tick(AvatarCommand(head=Pose((0, 0, 1.7))))
        for _ in range(45):
            rules.tick(AvatarCommand(wish=(2, 0, 0), head=Pose((0, 0, height))))
        assert rules.avatar.eye.position[2] == pytest.approx(height, abs=0.005)
        covered.append(rules.avatar.distance)
    assert covered[0] == pytest.approx(covered[1])


def test_a_slow_walker_gets_the_same_game_slower():
    quick, slow = game(top_speed=4.0), game(top_speed=1.0)
    for rules, ticks in ((quick, 400), (slow, 1600)):
        for _ in range(ticks):
            rules.tick(AvatarCommand())
    places = [rules.ghosts[0].position(rules.board) for rules in (quick, slow)]
    assert places[0] == pytest.approx(places[1], abs=0.1)
    assert places[0] != centre_of(quick.ghosts[0].bed)


@given(st.sampled_from(LEVELS), st.data(), st.floats(-math.pi, math.pi))
def test_the_route_can_be_walked_and_sets_off_the_way_the_player_looks(level, data, yaw):
    rules = game(level=level)
    board, tile = rules.board, data.draw(st.sampled_from(list(board_for(level).links)))
    rules.avatar.checkpoint = (centre_of(tile), yaw)
    rules.avatar.respawn()
    before, route = state_hash(rules), rules.route()
    assert state_hash(rules) == before
    for a, b in pairwise(route):
        assert math.dist(a, b) == pytest.approx(PITCH, abs=0.01)
        assert rules.avatar.world.clear(add(a, (0, 0, 1)), add(b, (0, 0, 1)))
    looking = (round(-math.sin(yaw) * 0.6), round(math.cos(yaw) * 0.6))
    if (ahead := board.beside(tile, looking)) in board.links[tile]:
        assert board.tile_at(route[1]) == ahead


def test_seeds_differ():
    def story(seed):
        rules = game(seed)
        for _ in range(600):
            rules.tick(AvatarCommand())
        return rules.ghosts[0].position(rules.board)

    assert len({story(seed) for seed in range(6)}) == 6


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_standing_still_loses(difficulty):
    rules = game(difficulty=difficulty)
    wait_for(rules, "lost", most=400)
    assert (rules.outcome, rules.lives, rules.summary().stars) == (Outcome.LOST, 0, 0)


def test_the_bot_clears_the_first_maze():
    match = launch.play(Run("none", one_game=True), Choice("pamcan", seed=2, autoplay=True))
    assert (match.outcome, match.rules.avatar.falls) == (Outcome.WON, 0)


def corridor(board):
    """Four pills in a row."""
    rows = ([(x + step, y) for step in range(4)] for x, y in board.pills)
    return next(row for row in rows if set(row) <= set(board.pills) - set(board.powers))


@pytest.mark.parametrize(("haunted", "left"), [(False, 0), (True, 2)])
def test_a_teleport_eats_its_way_along_until_it_meets_a_ghost(haunted, left):
    rules = ghostless()
    row, ghost = corridor(rules.board), rules.ghosts[0]
    if haunted:
        ghost.mode, ghost.tile, ghost.toward = Mode.ROAMING, row[2], row[3]
    visit(rules, row[0])
    events = kinds(rules.tick(AvatarCommand(teleport=centre_of(row[3]))))
    assert events.count("caught") == rules.lives_lost == haunted
    assert sum(tile in rules.pills for tile in row) == left
    assert (rules.avatar.feet[0] < centre_of(row[2])[0]) == haunted


def test_a_teleport_goes_through_the_tunnel():
    rules = ghostless()
    row = rules.board.tunnel[0][1]
    visit(rules, (1, row))
    assert "wrap" in kinds(rules.tick(AvatarCommand(teleport=centre_of((-2, row)))))
    assert rules.tile == (rules.board.width - 2, row)
