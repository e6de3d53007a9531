"""Playing by hand through the simulated rigs, directed by a bot or the keyboard."""

import math

import pytest

from app import launch
from app.choice import Choice
from app.shell import Run
from benchmarks import hand_navigation
from benchmarks.hand_navigation_judge import Judge
from benchmarks.hand_navigation_routes import Ground, Leg
from hardware.keyboard.script import KeyScript
from input.command import TICK_RATE
from input.intent import Intent
from input.pose import yaw_pitch

BARE = "sim-kinect:no-marker"
RIGS = [BARE, "sim-kinect", "sim-webcam:cuff"]


def test_the_bot_wins_the_maze_with_a_bare_hand():
    choice = Choice("maze", BARE, seed=2, autoplay=True)
    assert launch.play(Run("none", one_game=True), choice).outcome == "won"


@pytest.mark.parametrize("rig", RIGS)
def test_an_intent_is_carried_out(rig):
    ground = Ground(rig, 1)
    ground.intent = Intent(go=(-3.0, 2.0, 0.0), look=(-30.0, 20.0, 15.0))
    for _ in range(5 * TICK_RATE):
        ground.tick()
    assert ground.avatar.feet[:2] == pytest.approx((-3, 2), abs=0.35)
    assert yaw_pitch(ground.avatar.eye.orientation) == pytest.approx((0.98, 0.39), abs=0.12)
    ground.intent = Intent(do=frozenset({"use"}))
    pressed = [*ground.tick().pressed]
    ground.intent = Intent()
    pressed += [action for _ in range(2 * TICK_RATE) for action in ground.tick().pressed]
    assert pressed.count("use") == 1


@pytest.mark.parametrize("rig", RIGS)
def test_the_keyboard_directs_the_performer(gambol, rig):
    rows = [(1.3, "w", 1), (2, "w", 0), (2, "arrow_left", 1), (3, "arrow_left", 0)]
    script = KeyScript(gambol.keys(*rows, (3.6, "e"), (5, "x")))
    choice = Choice("haunted-house", rig, seed=1)
    start = choice.spec.rules(choice.options(2.8)).avatar
    rules = launch.play(Run("none", one_game=True, script=script), choice).rules
    assert rules.avatar.distance > 1
    swung = math.remainder(rules.avatar.anchor.yaw - start.anchor.yaw, math.tau)
    assert math.degrees(swung) == pytest.approx(90, abs=10)
    assert rules.shuttered


def test_a_real_recording_moves_the_avatar(gambol, data):
    clip = data / "kinect-v2-gestures" / "drawlines.csv"
    match = launch.play(Run("none", one_game=True), Choice("maze", f"file:{clip}", seed=1))
    assert match.rules.avatar.distance > 2


def test_real_resting_hands_do_not(data):
    moved, samples = hand_navigation.moved_at_rest(data / "kinect-v2-gestures")
    assert moved == 0 and samples > 800


def test_a_small_marker_fools_the_papers_method_and_not_ours():
    result = hand_navigation.trial("up-down", 0, 4, "size=0.04")
    assert result.ours.errors == 0 < result.theirs.errors


@pytest.mark.parametrize(
    ("delay", "rates", "errors"),
    [(9, (0, 0, 0, 1), 0), (99, (0, 0, 0, 1), 1), (9, (0, 0, 0, -1), 1), (9, (0, 0, 1, 1), 1)],
)
def test_the_judge_counts_late_wrong_and_stray_responses(delay, rates, errors):
    judge = Judge()
    judge.begin(Leg(look=30))
    for tick in range(120):
        judge.watch((0, 0, 0, 2), rates if tick >= delay else (0, 0, 0, 0))
    judge.end()
    assert judge.errors == errors
