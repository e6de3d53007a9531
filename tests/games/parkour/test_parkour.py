import math
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import launch
from app.choice import Choice
from app.shell import Run
from games.events import Outcome
from games.game import Options
from games.parkour import obstacles
from games.parkour.bot import ParkourBot
from games.parkour.course import HALF, course_for, step
from games.parkour.lessons import LESSONS
from games.parkour.obstacles import SIZES
from games.parkour.rules import ParkourRules, lap_text
from games.parkour.spec import SPEC
from games.pursuit import Pursuit
from games.table import GAMES
from input.command import FIRE, JUMP, MAP, NEXT_WEAPON, TICK_RATE, USE, AvatarCommand
from input.pose import Pose, add, level_distance, limited, scaled, sub, turned, unit, yaw_pitch

LIMBS = (("thigh_left", 0.0),)


def new(mode="short", difficulty="normal", top_speed=4.5):
    return ParkourRules(Options(1, 1, mode, difficulty, top_speed))


def live(rules, seconds, **fields):
    """Presses come in the first tick only."""
    command, events = AvatarCommand(**fields), []
    for _ in range(max(1, round(seconds * TICK_RATE))):
        if not rules.outcome:
            events += rules.tick(command)
        command = replace(command, pressed=())
    return [event.kind for event in events]


def stand(rules, block, right, ahead, scale=1.0):
    rules.avatar.checkpoint, banner = (block.at(right, ahead), block.yaw), rules.avatar.checkpoint
    rules.avatar.respawn()
    rules.avatar.checkpoint = banner
    rules.buttons.size = SIZES.index(scale)
    live(rules, 0.6)


def first(rules, kind):
    return next(block for block in rules.course.blocks if block.kind == kind)


def bot_plays(mode, record=None, **choice):
    run = Run("none", one_game=True, record=record)
    return launch.play(run, Choice("parkour", mode=mode, seed=1, autoplay=True, **choice))


@pytest.mark.parametrize("mode", ["short", "lap"])
def test_a_course_is_a_loop_with_four_banners_and_both_shortcuts(mode):
    course = course_for(mode)
    last = course.blocks[-1]
    assert step(last.square, last.onward) == (0, 0) and last.level == 0
    assert len(course.numbers) == len(course.blocks) and len(course.banners) == 4
    assert sorted(each.block.kind for each in course.shortcuts) == ["h", "m"]
    for _, leaves, joins in course.shortcuts:
        assert not any(leaves < banner < joins for banner in course.banners)


def test_the_lap_is_about_500_m_with_69_coins_in_three_stages():
    rules = new("lap")
    assert 480 < rules.length < 540
    assert [sum(coin.stage == stage for coin in rules.coins) for stage in range(3)] == [16, 30, 23]


@cache
def by_keyboard(mode):
    return bot_plays(mode).rules


@pytest.mark.parametrize("mode", ["short", "lap"])
def test_the_bot_finishes_by_keyboard_with_nine_coins_in_ten(mode):
    rules = by_keyboard(mode)
    taken, available = rules.collected
    assert rules.outcome is Outcome.WON and taken >= 0.9 * available
    assert rules.summary().stars == 3 and rules.dips == rules.avatar.falls == 0
    assert list(rules.lap.splits) == sorted(rules.lap.splits) and sum(rules.lap.coins) == taken
    assert level_distance(rules.lap.place(1e3), rules.avatar.feet) < 1e-6


def test_teleports_finish_within_par_and_a_replay_agrees(tmp_path):
    match = bot_plays("short", tmp_path / "lap.mcap", input="openxr", locomotion="teleport")
    assert match.outcome is Outcome.WON and match.rules.seconds < match.rules.par
    replayed = launch.replay(Run("none", one_game=True), tmp_path / "lap.mcap")
    assert replayed.report()["state_hash"] == match.report()["state_hash"]


def test_the_shortcuts_save_time(monkeypatch):
    plain = by_keyboard("short")
    monkeypatch.setitem(GAMES, "parkour", replace(SPEC, bot=lambda rules: ParkourBot(rules, True)))
    short = bot_plays("short").rules
    assert short.outcome is Outcome.WON and short.seconds < plain.seconds - 8
    assert {round(place[3], 2) for place in short.lap.path} >= set(SIZES)


@pytest.mark.parametrize("mode", ["short", "lap"])
def test_the_route_needs_no_jump_and_no_other_size(mode):
    rules, events = new(mode), []
    while not rules.outcome:
        feet = rules.avatar.feet
        if rules.ticks % 30 == 0:
            pursuit = Pursuit(rules.route())
        pursuit.advance(feet)
        way = unit((*sub(pursuit.ahead(1.2), feet)[:2], 0.0))
        events += rules.tick(AvatarCommand(wish=turned(scaled(way, 4.5), -rules.avatar.anchor.yaw)))
    assert rules.outcome is Outcome.WON and rules.seconds < rules.par
    assert not {"jump", "drum", "splash"} & {event.kind for event in events}


@pytest.mark.parametrize("scale", SIZES)
@pytest.mark.parametrize(("kind", "fitting"), [("m", SIZES[0]), ("h", SIZES[-1])])
def test_each_shortcut_lets_one_size_through(kind, fitting, scale):
    rules = new()
    block = next(each.block for each in rules.course.shortcuts if each.block.kind == kind)
    stand(rules, block, 0, -HALF, scale)
    for _ in range(8):
        live(
            rules, 0.5, wish=(0, 4.5, 0), pressed=(JUMP,) if scale > SIZES[0] or kind == "h" else ()
        )
    assert (block.ahead_of(rules.avatar.feet) > obstacles.HALF_SHORTCUT) == (scale == fitting)


def test_a_low_bar_stops_a_large_puppet_until_it_shrinks():
    rules = new("lap")
    bar = first(rules, "a")
    stand(rules, bar, 0, -3, SIZES[-1])
    live(rules, 2, wish=(0, 4.5, 0), pressed=(JUMP,))
    assert bar.ahead_of(rules.avatar.feet) < 0
    live(rules, 1, wish=(0, 4.5, 0), pressed=(NEXT_WEAPON,))
    assert bar.ahead_of(rules.avatar.feet) > 0


def test_nobody_grows_inside_the_mouse_hole():
    rules = new()
    hole = rules.course.shortcuts[0].block
    stand(rules, hole, 0, -3, SIZES[0])
    live(rules, 1.3, wish=(0, 4.5, 0))
    live(rules, 1, pressed=(USE,))
    assert rules.avatar.mover.scale * obstacles.GAIT.height <= obstacles.HOLE_HEIGHT
    live(rules, 2, wish=(0, 4.5, 0))
    assert rules.avatar.mover.scale == 1


@pytest.mark.parametrize(("late", "jumps"), [(0.08, True), (0.2, False)])
def test_a_jump_still_works_just_after_an_edge_but_only_once(late, jumps):
    rules = new()
    stand(rules, first(rules, "g"), -1, -3)
    while rules.avatar.mover.grounded:
        live(rules, 0, wish=(0, 4.5, 0))
    live(rules, late, wish=(0, 4.5, 0))
    assert ("jump" in live(rules, 0.02, wish=(0, 4.5, 0), pressed=(JUMP,))) == jumps
    assert "jump" not in live(rules, 0.02, pressed=(JUMP,))


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_the_water_sends_the_puppet_back_and_on_hard_to_the_banner(difficulty):
    rules = new(difficulty=difficulty)
    gap = first(rules, "g")
    stand(rules, gap, -1, -2)
    assert "splash" in live(rules, 3, wish=(0, 1, 0))
    assert rules.dips == 1 and rules.avatar.falls == 0
    assert (level_distance(rules.avatar.feet, gap.at(0, 0)) > 20) == (difficulty == "hard")


@pytest.mark.parametrize("speed", [1.0, 4.5])
def test_the_drum_throws_a_puppet_through_its_coins_at_any_speed(speed):
    rules = new()
    rules.banners_passed = 3
    stand(rules, first(rules, "t"), obstacles.DRUM[0], -4.3)
    assert live(rules, 1.5 + 1 / speed, wish=(0, speed, 0)).count("coin") == 5


def test_banners_count_in_order_and_later_coins_wait_for_their_stage():
    rules = new()
    stand(rules, rules.course.blocks[rules.course.banners[1]], 0, -1)
    kinds = live(rules, 4, wish=(0, 4.5, 0))
    assert "banner" not in kinds and "coin" not in kinds and rules.seconds == 0


def test_holding_fire_respawns_with_the_clock_running_and_a_tap_faces_the_way():
    rules = new()
    live(rules, 2.6, wish=(0, 4.5, 0))
    live(rules, 1.2, turn=2.0)
    live(rules, 0.1, pressed=(FIRE,))
    assert yaw_pitch(rules.avatar.eye.orientation)[0] == pytest.approx(math.pi / 2, abs=0.5)
    assert "fall" in live(rules, 1.1, pressed=(FIRE,), held=frozenset({FIRE}))
    assert level_distance(rules.avatar.feet, rules.course.blocks[1].at(0, 1)) < 0.1
    assert rules.seconds > 2.5


def test_a_sign_that_gives_two_actions_only_resizes():
    rules, sizes = new(), []
    for pressed in [(USE, FIRE)] * 3 + [(NEXT_WEAPON, MAP)]:
        live(rules, 1.2, pressed=pressed, held=frozenset(pressed))
        sizes.append(rules.avatar.mover.scale)
    assert sizes == [1.75, 0.5, 1.0, 0.5] and rules.outside


def test_under_the_finger_puppet_size_comes_from_the_command_alone():
    rules = new()
    live(rules, 0.5, limbs=LIMBS, pressed=(USE,))
    assert rules.avatar.mover.scale == 1
    live(rules, 0.1, limbs=LIMBS, scale=9.0)
    live(rules, 0.5, limbs=LIMBS)
    assert rules.avatar.mover.scale == SIZES[-1]


@pytest.mark.parametrize("mode", ["short", "tutorial"])
def test_an_idle_player_loses(mode):
    rules = new(mode, "hard")
    assert live(rules, 301)[-2:] == ["warning", "lost"]
    assert rules.summary().stars == rules.score == 0


def test_a_slow_technique_gets_more_time():
    assert new(top_speed=1.4).par == pytest.approx(new().par * 4.5 / 1.4, rel=0.05)


def test_each_lesson_waits_for_its_own_gesture():
    rules = new("tutorial")
    gestures = [
        {"wish": (0, 4.5, 0)},
        {"turn": 1.0},
        {"pressed": (JUMP,)},
        {"scale": 1.5},
        {"scale": 0.6},
        {"view": Pose()},
        {"view": Pose(), "held": frozenset({"recentre"})},
    ]
    view = None
    for number, gesture in enumerate(gestures):
        live(rules, 5, limbs=LIMBS, view=view)
        assert rules.lessons.present == LESSONS[number]
        assert live(rules, 2, limbs=LIMBS, **gesture).count("lesson") == 1
        view = gesture.get("view")
    assert rules.outcome is Outcome.WON


@pytest.mark.parametrize("source", ["keyboard", "gamepad", "openxr"])
def test_the_bot_passes_the_tutorial(source):
    assert bot_plays("tutorial", input=source, locomotion="smooth").rules.summary().stars == 3


@settings(max_examples=25)
@given(
    st.integers(0, 67), st.sampled_from(SIZES), st.lists(st.floats(-4, 4), min_size=3, max_size=6)
)
def test_no_run_or_jump_leaves_the_streets(number, scale, yaws):
    rules = new("lap")
    block = rules.course.blocks[number]
    rules.avatar.put(add(obstacles.line(block, False)[0].point, (0, 0, 0.2)))
    rules.buttons.size = SIZES.index(scale)
    for yaw in yaws:
        live(rules, 0.8, wish=limited(turned((0, 9, 0), yaw), 4.5), pressed=(JUMP,))
        feet = rules.avatar.feet
        assert rules.course.number_at(feet) is not None or rules.course.shortcut_at(feet)
        assert len(rules.route()) > 2
    assert rules.avatar.falls == 0


def test_times_are_cut_to_tenths():
    assert [lap_text(t) for t in (0, 59.99, 61.3)] == ["0:00.0", "0:59.9", "1:01.3"]
