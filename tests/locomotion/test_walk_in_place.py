"""Walking on the spot, from the simulated rigs' signals to the avatar's command."""

import json
import math
from dataclasses import replace

import pytest

from app import launch
from app.choice import Choice
from app.pairing import valid_techniques
from app.shell import Run
from benchmarks.actions_simulated import CHILD, KINECT, Studio, delays
from games.spec import TRAVEL
from games.table import GAMES
from hardware.keyboard.script import KeyScript
from input.actions.lessons import OVER_THE_SHOULDER
from input.body import LOOK_STICK, Body
from input.command import TICK
from input.pose import ZERO, add, bearing, rotated
from input.posture import Posture
from input.source import Capability
from locomotion.in_place.speeds import TOP_SPEED

HEADSET, FEET, PSD = "sim-hands", "sim-imu:feet", "sim-psd"
BOTH_HANDS = {"left": ZERO, "right": ZERO}
HELD_OUT = (0.0, 0.26, 0.22)


def ready(rig, *arguments, **options):
    studio = Studio(rig, *arguments, **options)
    studio.play(0.7, Posture())
    return studio


def played(source, seconds, keys=None, autoplay=False):
    run = Run("none", script=keys, game_seconds=seconds, one_game=True)
    choice = Choice("maze", source, "walk-in-place", seed=1, autoplay=autoplay)
    return launch.play(run, choice).rules.avatar


def speed(command):
    return math.hypot(*command.wish)


def presses(commands):
    return [name for command in commands for name in command.pressed]


@pytest.mark.parametrize(
    ("rig", "height", "start", "stop"),
    [
        (KINECT, 1.75, 0.3, 0.5),
        (KINECT, CHILD, 0.3, 0.5),
        (FEET, 1.75, 0.2, 0.4),
        (HEADSET, 1.75, 0.8, 0.3),
    ],
)
def test_it_starts_and_stops_promptly(rig, height, start, stop):
    started, stopped = delays(Studio(rig, height), 1.9)
    assert 0 < started < start and -0.4 < stopped < stop


@pytest.mark.parametrize("rig", [KINECT, PSD])
def test_quicker_steps_go_faster_and_a_run_fastest(rig):
    studio = ready(rig)
    slow, brisk, run = (studio.play(3, Posture(march=each))[-60:] for each in (1.4, 2.1, 2.9))
    assert 0 < min(map(speed, slow)) <= max(map(speed, slow)) < min(map(speed, brisk))
    assert max(map(speed, brisk)) < TOP_SPEED == pytest.approx(min(map(speed, run)))
    assert not presses(slow + brisk + run) and not any(each.turn for each in slow + brisk + run)


@pytest.mark.parametrize("rig", [KINECT, PSD])
def test_a_twist_turns_and_goes_nowhere(rig):
    studio = ready(rig)
    for twist in (0.5, -0.5, 0.0):
        commands = studio.play(1.2, Posture(BOTH_HANDS, twist=twist))
        assert commands[-1].turn * twist > 0.4 if twist else commands[-1].turn == 0
        assert not any(map(speed, commands))


def test_foot_sensors_turn_by_where_the_feet_point():
    studio = ready(FEET)
    studio.play(1, Posture(march=2, spin=-0.5))
    assert studio.play(1.5, Posture(march=2))[-1].turn < -0.8


def test_a_headset_goes_the_way_that_it_faces_after_a_snap_turn():
    studio = ready(HEADSET)
    studio.play(1, Posture(march=2, spin=1.0))
    bodies = studio.live(Posture(march=2)) + studio.live(Posture(march=2))
    pushed = [replace(body, sticks={LOOK_STICK: (1.0, 0.0)}) for body in bodies]
    snap = studio.command(pushed).snap
    assert snap < 0
    studio.context = replace(studio.context, room_yaw=snap)
    command = studio.play(1.5, Posture(march=2))[-1]
    # Both are in room axes, which the snap has turned, so they agree in the world too.
    looking = rotated((0, 1, 0), command.head.orientation)
    assert (
        bearing(command.wish)[0] == pytest.approx(bearing(looking)[0]) == pytest.approx(1, abs=0.05)
    )


def test_nodding_and_ducking_in_a_headset_go_nowhere():
    studio, commands = ready(HEADSET), []
    for tick in range(round(3 / TICK)):
        for body in studio.live(Posture(gaze=(0, 0.4 * math.sin(tick * TICK * 11)))):
            head = body.parts["head"]  # A real headset is ahead of the neck, so a nod lowers it.
            worn = replace(
                head, position=add(head.position, rotated((0, 0.1, 0.1), head.orientation))
            )
            commands.append(studio.command([replace(body, parts={"head": worn})]))
    commands += studio.play(1, Posture(crouch=0.4)) + studio.play(1.5, Posture())
    assert not any(map(speed, commands))


@pytest.mark.parametrize("rig", [KINECT, PSD])
def test_actions_are_the_keys_and_each_is_pressed_once(rig):
    studio = ready(rig)

    def pressed(seconds, *arguments, **posture):
        commands = studio.play(seconds, Posture(*arguments, **posture))
        return presses(commands + studio.play(1.2, Posture()))

    assert pressed(0.1, jump=True) == ["jump"]
    assert pressed(0.9, {"right": OVER_THE_SHOULDER}) == ["map", "next_weapon"]
    assert pressed(0.9, {"left": HELD_OUT}) == ["fire", "use"]
    assert studio.play(1.2, Posture({"right": (0.0, 0.2, 0.45)}))[-1].pitch > 0.3
    last = studio.play(2.5, Posture(crouch=0.35, march=1.8))[-1]
    assert last.held == {"crouch"} and speed(last) > 1


def test_a_running_jump_keeps_its_speed():
    studio = ready(HEADSET)
    studio.play(2.5, Posture(march=2.9))
    commands = studio.play(0.1, Posture(march=2.9, jump=True))
    commands += studio.play(0.8, Posture(march=2.9))
    take_off = next(index for index, each in enumerate(commands) if each.pressed == ("jump",))
    assert {round(speed(each), 3) for each in commands[take_off:]} == {TOP_SPEED}


def test_an_arm_that_was_out_in_a_pause_does_not_fire():
    studio = ready(PSD)
    for _ in range(round(1 / TICK)):
        studio.commander.sit_out(studio.live(Posture({"left": HELD_OUT})), False)
    assert not any(
        each.pressed or each.held for each in studio.play(1, Posture({"left": HELD_OUT}))
    )


def test_lost_tracking_stops_the_avatar_and_says_so():
    studio = ready(KINECT)
    assert speed(studio.play(2, Posture(march=2, twist=0.5))[-1])
    commands = []
    for _ in range(round(1.2 / TICK)):
        commands.append(studio.command([Body(body.t) for body in studio.live(Posture(march=2))]))
    assert not any(speed(each) or each.turn for each in commands[round(0.45 / TICK) :])
    assert studio.technique.prompt == "prompt.walker_unseen"


def test_a_skeleton_whose_legs_are_out_of_view_walks_by_its_bob():
    studio = ready(KINECT)
    for _ in range(round(4 / TICK)):
        bodies = studio.live(Posture(march=2))
        command = studio.command(
            [
                replace(
                    body,
                    parts={k: part for k, part in body.parts.items() if part.position[2] > 0.7},
                )
                for body in bodies
            ]
        )
    assert speed(command) > 1.5


def test_damaged_teaching_is_reported_and_done_without():
    studio = ready(KINECT, calibration={"actions": {"version": 1, "gait": []}})
    assert speed(studio.play(1.5, Posture(march=2))[-1])
    assert studio.technique.prompt == "prompt.actions_damaged"


def test_it_takes_arms_or_buttons_to_throw():
    fight = next(iter(GAMES["mcquake"].modes.values()))
    arms = {Capability.HEAD, Capability.LEFT_WRIST, Capability.RIGHT_WRIST}
    assert valid_techniques(TRAVEL, {Capability.FEET})[0] == "walk-in-place"
    assert valid_techniques(fight, {Capability.FEET}) == []
    assert "walk-in-place" in valid_techniques(fight, arms)


def test_teaching_is_stored_and_the_bot_walks_the_maze_by_it(gambol, home):
    gambol("calibrate", KINECT, "--locomotion", "walk-in-place", "--display", "none")
    stored = json.loads((home / "calibrations" / "sim-kinect.json").read_text())["tables"][
        "actions"
    ]
    assert {*stored["gait"], *stored["level"], *stored["hand"]} == {
        *("stand", "walk", "run", "crouch", "jump", "weapon_change")
    }
    for source in (KINECT, "openxr"):  # `benchmarks matrix` plays whole games.
        avatar = played(source, 10, autoplay=True)
        assert avatar.distance > 12 and avatar.falls == 0


def test_a_tester_walks_by_the_keyboard(gambol):
    keys = KeyScript(gambol.keys((0.5, "w", 1), (3.5, "w", 0)))
    assert played(KINECT, 5, keys).distance > 2
    refused = gambol(
        "calibrate", "keyboard", "--locomotion", "walk-in-place", "--display", "none", status=2
    )
    assert "no feet or head" in refused.stderr
