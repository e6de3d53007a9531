import math
from dataclasses import replace

import pytest

from games.events import Outcome
from games.game import Options, state_hash
from games.mcquake import course, plan, targets
from games.mcquake.fight import NAPKINS, RESTOCK
from games.mcquake.food import JELLY, MUSTARD, PLAYER, TOMATO, WEAPONS, Shot
from games.mcquake.food import launch as arc
from games.mcquake.rivals import Doing
from games.mcquake.rules import MODES, cafeteria_rules
from input.command import CROUCH, FIRE, NEXT_WEAPON, TICK_RATE, AvatarCommand
from input.pose import Pose, add, level_distance

IDLE = AvatarCommand()
FIRING = AvatarCommand(held=frozenset({FIRE}))


def game(mode="food-fight", seed=1, difficulty="normal", top_speed=4.5):
    return cafeteria_rules(Options(seed, 1, mode, difficulty, top_speed))


def run(rules, seconds, command=IDLE):
    kinds = []
    for _ in range(max(1, round(seconds * TICK_RATE))):
        if not rules.outcome:
            kinds += [event.kind for event in rules.tick(command)]
    return kinds


def visit(rules, spot):
    rules.avatar.put(add(spot, (0, 0, 0.001)))
    return run(rules, 0)


def stock(rules, kind):
    return next(each.spot for each in rules.pick_ups if each.kind == kind)


def duel(feet):
    """A fight with one rival, who keeps still at `feet`."""
    rules = game()
    run(rules, 2.1)
    rival = rules.standing[0]
    rules.standing = [rival]
    rival.feet, rival.tick, rival.choose_post = feet, lambda *_: None, lambda *_: None
    return rules, rival


@pytest.mark.parametrize("mode", MODES)
def test_a_player_who_stands_still_loses(mode):
    rules = game(mode)
    assert run(rules, 120)[-1] == "lost"
    assert (rules.score, rules.summary().stars) == (0, 0)


@pytest.mark.parametrize("mode", ["food-fight", "range"])
def test_the_seed_decides_the_game_and_asking_the_way_changes_nothing(mode):
    first, second, other = game(mode), game(mode), game(mode, seed=2)
    for _ in range(5):
        first.route()
        for rules in (first, second, other):
            run(rules, 1, FIRING)
    assert state_hash(first) == state_hash(second) != state_hash(other)


def test_a_pick_up_comes_to_hand_and_an_empty_weapon_gives_way():
    rules = game()
    change = AvatarCommand(pressed=(NEXT_WEAPON,))
    assert "nothing_else" in run(rules, 0, change)
    assert "pick_up" in visit(rules, stock(rules, JELLY))
    assert "pick_up" not in run(rules, 0)
    assert rules.arsenal.held == JELLY
    run(rules, 0, change)
    assert rules.arsenal.held == TOMATO
    run(rules, 0, change)
    run(rules, 3.5, FIRING)
    assert rules.arsenal.thrown == WEAPONS[JELLY].refill
    assert rules.arsenal.held == TOMATO


def test_napkins_are_kept_for_the_messy_and_come_back():
    rules, _ = duel((3.0, 17.0, 0.0))
    assert "pick_up" not in visit(rules, stock(rules, NAPKINS))
    rules.mess = 90.0
    run(rules, RESTOCK - 1)
    assert rules.mess == 55
    run(rules, 2)
    assert rules.mess == 20


def test_mustard_streams_a_short_way_and_only_jelly_bounces():
    def throw(weapon):
        rules, _ = duel((3.0, 17.0, 0.0))
        visit(rules, (31.0, -29.0, 0.0))
        rules.arsenal.held, rules.arsenal.stock[weapon] = weapon, 99
        events = [
            event for tick in range(400) for event in rules.tick(FIRING if tick < 90 else IDLE)
        ]
        first = next(event for event in events if event.kind in ("splat", "bounce"))
        return rules.arsenal.thrown, first.position[1] + 29, first.kind

    tomato, mustard, jelly = map(throw, (TOMATO, MUSTARD, JELLY))
    assert mustard[0] > 5 * tomato[0] > 5 * jelly[0]
    assert tomato[1] > 1.8 * mustard[1]
    assert [each[2] for each in (tomato, mustard, jelly)] == ["splat", "splat", "bounce"]


def test_three_tomatoes_splat_a_rival():
    rules, rival = duel((33.0, 10.0, 0.0))
    kinds = run(rules, 1.45, FIRING)
    assert (kinds.count("hit"), kinds.count("out"), rival.doing) == (3, 1, Doing.OUT)
    assert rules.score == 200


def test_a_planter_shelters_a_ducked_rival_from_tomatoes_but_not_from_jelly():
    rules, rival = duel((23.0, 11.0, 0.0))
    rival.crouch, start = 1.0, (23.0, 8.0, 1.2)
    rules.shots.append(Shot(TOMATO, PLAYER, start, arc(start, rival.chest, 26, 6), 6))
    run(rules, 0.5)
    assert rival.mess == 0
    rules.shots.append(Shot(JELLY, PLAYER, (23.0, 9.0, 0.3), (0, 0, -5), 10, bounces=2))
    run(rules, 0.5)
    assert 0 < rival.mess < 100


@pytest.mark.parametrize(
    ("command", "soiled"),
    [
        (IDLE, True),
        (AvatarCommand(held=frozenset({CROUCH})), False),
        (AvatarCommand(head=Pose((0, 0, 1.0))), False),
    ],
)
def test_crouching_by_button_or_by_view_height_ducks_a_throw(command, soiled):
    rules, rival = duel((3.0, 17.0, 0.0))
    run(rules, 0, AvatarCommand(head=Pose((0, 0, 1.65))))
    rules.shots.append(Shot(TOMATO, rival.index, (33.0, 6.0, 1.55), (0, -15, 0), 0))
    assert ("soiled" in run(rules, 0.5, command)) == soiled


@pytest.mark.parametrize("spot", [(30.0, 33.0, plan.GALLERY), (30.0, 7.0, 0.0)])
def test_rivals_change_floors_take_cover_and_throw_without_entering_anything(spot):
    rules = game(difficulty="hard")
    visit(rules, spot)
    floors, hidden = {}, False
    for _ in range(450):
        rules.mess = 0.0
        run(rules, 0.1)
        for rival in rules.standing:
            assert rules.grounds.walking.fits(add(rival.feet, (0, 0, 1.0)), (0.2, 0.2, 0.7))
            floors.setdefault(rival.index, set()).add(rival.feet[2])
            hidden |= rival.crouch == 1 and not rules.grounds.sees(
                add(spot, (0, 0, 1.4)), rival.chest
            )
    assert any({0.0, plan.GALLERY} <= each for each in floors.values())
    assert hidden
    assert rules.mess_taken > 50


def test_a_slow_walker_meets_slower_rivals_and_longer_clocks():
    def measure(top_speed):
        rules = game(top_speed=top_speed)
        run(rules, 3)
        return max(math.hypot(*rival.velocity) for rival in rules.standing), rules.closing

    (slow, long), (fast, short) = measure(1.0), measure(4.5)
    assert 0 < slow < 1.0 < fast < 4.5
    assert long > 2 * short
    assert game("route", top_speed=1.0).limit == pytest.approx(4.5 * game("route").limit)


@pytest.mark.parametrize(("off", "points"), [(0.0, 100), (0.3, 60), (0.55, 30), (0.7, 0)])
def test_a_target_scores_by_its_ring(off, points):
    rules = game("range")
    while not rules.raised:
        run(rules, 0)
    start = add(rules.centre(rules.raised[0]), (off, 1, 0))
    rules.shots.append(Shot(TOMATO, PLAYER, start, (0, -26, 0), 0))
    run(rules, 0.2)
    assert (rules.score, len(rules.raised)) == (points, 0 if points else 1)


def test_wasted_tomatoes_cost_stars_and_score():
    def finish(thrown):
        rules = game("range")
        rules.targets = [replace(each, ring=1, up=0, down=0) for each in rules.targets]
        rules.arsenal.thrown = thrown
        assert run(rules, 1)[-1] == "won"
        return rules.summary().stars, rules.score

    assert [finish(thrown) for thrown in (24, 36, 72)] == [(3, 1500), (2, 1000), (1, 500)]


def test_nothing_is_thrown_from_outside_the_ring_and_the_route_leads_back():
    rules = game("range")
    visit(rules, (30.0, -7.0, 0.0))
    assert "fire" not in run(rules, 1, FIRING)
    assert rules.route()[-1] == targets.MARK


def test_the_route_must_be_taken_in_order_and_its_splits_add_up():
    rules = game("route")
    run(rules, 2)
    assert rules.clock == 0
    assert "split" not in visit(rules, course.PARTS[0][-1])
    assert level_distance(rules.route()[1], rules.avatar.feet) < 2
    for spot, _ in course.WAYPOINTS:
        run(rules, 0.2)
        if not rules.outcome:
            visit(rules, spot)
    assert rules.outcome is Outcome.WON
    assert len(rules.splits) == 3
    assert sum(rules.splits) == pytest.approx(rules.clock)


def test_a_teleport_counts_the_waypoints_and_pick_ups_on_its_way():
    rules = game("route")
    rules.tick(AvatarCommand(teleport=add(course.WAYPOINTS[0].spot, (0, 2.5, 0))))
    assert rules.passed == 1
    rules = game()
    visit(rules, add(stock(rules, MUSTARD), (0, -2, 0)))
    rules.tick(AvatarCommand(teleport=add(stock(rules, MUSTARD), (0, 2, 0))))
    assert rules.avatar.hopped > 3.9
    assert rules.arsenal.held == MUSTARD


def test_food_leaves_from_the_hand_that_feels_the_recoil():
    rules = game()
    events = rules.tick(replace(FIRING, aim=Pose((-0.3, 0.4, 1.2)), aim_side="left"))
    (fire,) = (event for event in events if event.kind == "fire")
    assert (fire.side, rules.avatar.holding) == ("left", "left")
    assert fire.position == pytest.approx(add(rules.avatar.feet, (-0.3, 0.4, 1.2)), abs=0.01)
