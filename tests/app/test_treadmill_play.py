import math
from contextlib import closing
from dataclasses import replace

import pytest

from app import launch
from app.belt import belt_for
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from benchmarks.treadmill_trial import START, STOP, Leg, Trial, furthest
from games.events import Outcome
from hardware.combined import Combined
from hardware.keyboard.script import KeyScript
from hardware.table import open_sources
from input.belt import STILL
from input.body import Part
from input.command import TICK
from input.errors import BadInputError, MissingDeviceError
from input.pose import facing
from input.source import BeltSpeed
from locomotion.treadmill.governor import Hazard
from locomotion.treadmill.technique import Treadmill
from tests.cable import until
from tests.hardware.treadmill.stand_ins import Controller

KINECT = "sim-kinect:no-marker+distance=3.2"
MAZE = Choice("maze", KINECT, "treadmill", seed=1)


@pytest.fixture
def sent(monkeypatch):
    sent, send = [], Combined.send

    def hear(self, output):
        sent.extend([output.velocity] if isinstance(output, BeltSpeed) else [])
        send(self, output)

    monkeypatch.setattr(Combined, "send", hear)
    return sent


class Game:
    def __init__(self, choice, **run):
        self.shell = Shell(Run(**{"display": "none", "seconds": 60} | run), choice)
        self.match = launch.start(self.shell)
        self.loop = FrameLoop(self.shell)

    def play_until(self, seconds):
        while self.shell.ticks * TICK < seconds:
            self.loop.frame()
        return self.loop.screen.pilot.belt

    def close(self):
        self.loop.screen.close()
        self.shell.close()


def test_the_bot_sets_off_on_the_route_on_the_treadmill_through_fused_sensors():
    choice = Choice("mcquake", "sim-imu,sim-kinect", "treadmill", 1, mode="route", autoplay=True)
    match = launch.play(Run("none", one_game=True, game_seconds=12), choice)
    assert (match.outcome, match.rules.avatar.falls) == (Outcome.TIMEOUT, 0)
    assert match.rules.avatar.distance > 8


def test_a_tester_arms_it_walks_and_pauses_and_the_sensors_hear_of_the_belt(gambol, sent):
    keys = gambol.keys((1, "w", 1), (2, "b"), (5, "escape"), (7.5, "escape"))
    with closing(Game(MAZE, script=KeyScript(keys))) as game:
        assert game.play_until(1.9).reading.drive == STILL
        belt = game.play_until(4.9)
        assert belt.reading.drive[1] > 0.8
        assert sent[-1] == pytest.approx(game.loop.screen.pilot.person.floor, abs=0.3)
        assert game.match.rules.avatar.distance > 0.5
        assert 0.3 < game.play_until(5.4).reading.drive[1] < 1.2
        assert game.play_until(7).reading.drive == sent[-1] == STILL
        game.play_until(10)
        assert game.loop.screen.playing
        assert (belt.reading.drive, belt.governor.stopped_by) == (STILL, Hazard.PAUSE)


def test_the_stop_key_holds_even_against_the_bot(gambol):
    script = KeyScript(gambol.keys((4, "backspace")))
    with closing(Game(replace(MAZE, autoplay=True), script=script)) as game:
        assert game.play_until(3.9).governor.armed
        belt = game.play_until(9)
        assert (belt.reading.drive, belt.governor.hindrance) == (STILL, None)
        assert belt.governor.stopped_by is Hazard.KEY


def test_leaving_the_game_halts_the_belt():
    with closing(Game(replace(MAZE, autoplay=True))) as game:
        belt = game.play_until(4)
        assert belt.platform.read().armed
    assert not belt.platform.read().armed


def test_a_replay_is_the_same_game_and_sends_no_belt_speed(tmp_path, sent):
    run = Run("none", game_seconds=5, record=tmp_path / "a.mcap", one_game=True)
    played = launch.play(run, replace(MAZE, autoplay=True, belt="two-axis"))
    assert max(math.hypot(*each) for each in sent) > 0.3
    sent.clear()
    replayed = launch.replay(Run("none", one_game=True), tmp_path / "a.mcap")
    assert replayed.rules.avatar.feet == played.rules.avatar.feet
    assert not sent


def test_on_one_axis_the_bot_steers_by_its_shoulders():
    choice = Choice("mcquake", KINECT, "treadmill", 1, mode="route", autoplay=True, belt="one-axis")
    with closing(Game(choice)) as game:
        belt = game.play_until(24)
        assert game.match.rules.passed >= 4  # The fourth is round a bend.
        assert abs(game.match.rules.avatar.anchor.yaw) > 0.01
        assert belt.governor.armed


def test_the_notice_is_shown_until_it_is_armed(gambol, opengl):
    script = KeyScript(gambol.keys((2, "b")))
    with closing(Game(MAZE, display="offscreen", size=(320, 180), fps=2, script=script)) as game:
        game.play_until(1.5)
        notice = game.loop.screen.hud.find("**/notice")
        texts = [each.node().get_wtext() for each in notice.find_all_matches("**/+TextNode")]
        assert sorted(texts, key=len) == [
            "The belt is off",
            "Press B to arm it. Backspace stops it.",
        ]
        assert not notice.is_hidden()
        game.play_until(3.5)
        assert notice.is_hidden()


def live(trial):
    trial.source.live = True
    return trial.source


def test_with_a_live_sensor_and_no_belt_steps_count_as_they_are(context):
    trial = Trial(KINECT)
    trial.technique = Treadmill()
    assert belt_for("", trial.technique, live(trial), context, None) is None
    assert trial.technique.prompt == "prompt.no_belt"
    ticks = trial.walk([Leg(1, 0), START, STOP, Leg(6, 0)], 1.0)
    assert sum(tick.avatar[1] for tick in ticks) * TICK == pytest.approx(1.0, abs=0.15)
    assert ticks[-1].avatar == STILL
    assert trial.technique.prompt is None


def test_in_a_headset_the_head_s_own_steps_are_not_counted_twice():
    trial = Trial(KINECT).armed()
    poll, head = trial.source.poll, Part(0.0, (0, 0, 1.6), facing(0.0))
    trial.source.poll = lambda: [replace(b, parts={**b.parts, "head": head}) for b in poll()]
    ticks = trial.walk([START, Leg(3, 1)], 1.0)
    gone = sum(tick.avatar[1] for tick in ticks) * TICK + ticks[-1].place[1]
    assert gone == pytest.approx(3.5, abs=0.2)


def test_a_walker_is_kept_on_a_serial_belt_and_the_exit_stops_it(cable, context):
    trial, far = Trial(KINECT), Controller(cable(), "two-axis")
    argument = f"two-axis+port={far.cable.name}+width=3+length=3"
    inputs = replace(context, clock=trial.clock)
    belt = trial.belt = belt_for(argument, trial.technique, live(trial), inputs, None)

    def carry():
        if belt.governor.armed:
            until(lambda: far.listen() and far.quiet == 0)
        far.live(TICK)
        if (port := belt._drive._port) and trial.clock.ticks % 4 == 0:
            far.report()
            until(lambda: port._arrived)
        trial.person.floor = (-far.speed.real / 1000, -far.speed.imag / 1000)

    trial.platform.carry = carry
    with closing(belt):
        trial.walk([Leg(0.2, 0)], 0)
        assert furthest(trial.armed().walk([START, Leg(2, 1)], 0.8)) < 0.7
        assert far.speed.imag > 600
    until(lambda: far.listen()[-1] == "STOP")


@pytest.mark.parametrize(
    ("argument", "says"),
    [
        ("oval", "--belt oval: kind"),
        ("acceleration=9", "acceleration"),
        ("radius=nan", "radius"),
        ("stop_key=b", "One key"),
        ("stop_key=banana", "name of a key"),
        ("port=COM3", "Give its radius"),
        ("bertec=localhost", "Give its width and length"),
        ("round+bertec=localhost", "one axis"),
        ("bertec=localhost:0+width=1+length=2", "no address"),
    ],
)
def test_a_badly_described_belt_is_refused(context, argument, says):
    with pytest.raises(BadInputError, match=says):
        belt_for(argument, Treadmill(), open_sources("kinect", context), context, None)


def test_a_real_belt_never_follows_a_simulated_person_or_drifting_sensors(context, cable):
    argument = f"port={cable().name}+radius=2"
    with pytest.raises(BadInputError, match="only a real walker"):
        Game(replace(MAZE, belt=argument))
    with pytest.raises(BadInputError, match="drift"):
        belt_for(argument, Treadmill(), open_sources("imu", context), context, None)


def test_a_real_belt_in_the_settings_is_only_imitated_for_a_simulated_person(home, cable):
    line = cable()
    (home / "settings.toml").write_text(f'[inputs.treadmill]\nport = "{line.name}"\nradius = 1.5')
    with closing(Game(replace(MAZE, autoplay=True))) as game:
        belt = game.play_until(3)
    assert belt.platform
    assert belt.governor.deck.reach == (1.5, 1.5)
    assert line.received() == b""


def test_a_belt_that_is_missing_is_a_missing_device(context, tmp_path, monkeypatch):
    monkeypatch.setattr("app.belt.WAKING_SECONDS", 0.05)
    argument = f"port={tmp_path / 'none'}+radius=2"
    belt = belt_for(argument, Treadmill(), open_sources("kinect", context), context, None)
    with pytest.raises(MissingDeviceError, match="no port"):
        belt.check()
