"""Whole bouts and single exchanges, worked by buttons or by trails."""

import math
import random

import pytest

from app import launch
from app.choice import Choice
from app.pairing import choose_technique, valid_techniques
from app.shell import Run
from games.boxing import judges
from games.boxing.bout import ROUNDS, Bout, Phase, Verdict
from games.boxing.judges import Tally
from games.boxing.opponent import Doing
from games.boxing.rules import boxing_rules
from games.boxing.styles import Guard
from games.events import Outcome
from games.game import Options, state_hash
from games.spec import GLOVES as BOXING
from games.spec import TRAVEL
from hardware.keyboard.script import KeyScript
from hardware.openxr.reading import PROVIDES as HEADSET
from input.body import GLOVES, MOVE_STICK, Body
from input.boxing_keys import keyed
from input.command import TICK, AvatarCommand
from input.errors import BadInputError
from input.intent import Boxing, Punch, Swing
from input.pose import Pose, bearing, level_distance, sub, yaw_pitch
from locomotion.spar import Spar


class Sparring:
    def __init__(self, level=1, seed=1):
        self.bout, self.spar = Bout(Options(seed, level, "bout", "normal", 1.0)), Spar()

    def press(self, buttons=(), stick=(0.0, 0.0)):
        body = Body(0.0, {}, frozenset(buttons), {MOVE_STICK: stick})
        return self.bout.tick(self.spar.update([body], None))

    def do(self, boxing, seconds):
        act = keyed(boxing)
        ticks = range(round(seconds / TICK))
        return [event for _ in ticks for event in self.press(act.buttons, act.move)]

    def squared_up(self, guard):
        """In range of an opponent who keeps one guard and starts nothing."""
        bout = self.bout
        bout.opponent.think = lambda result, events: None
        self.do(Boxing(), 3.6)
        bout.fighter.guard, bout.fighter.standoff = guard, 0.0
        self.do(Boxing(), 1.0)
        return self


def stood_through(mode):
    """A whole game by someone who is seen, and does nothing."""
    rules = boxing_rules(Options(1, 1, mode, "normal", 1.0))
    still = Spar().update([Body(0.0)], None)
    while not rules.outcome:
        rules.tick(still)
    return rules


def play(source="keyboard", seconds=None, **choice):
    run = Run("none", one_game=True, game_seconds=seconds)
    return launch.play(run, Choice("boxing", source, **{"seed": 1} | choice))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("low", [False, True])
@pytest.mark.parametrize("swing", Swing)
def test_each_key_punch_lands_as_itself(side, swing, low):
    ring = Sparring().squared_up(Guard.OPEN)
    kinds = [event.kind for event in ring.do(Boxing(Punch(side, swing, low)), 0.6)]
    assert kinds == ["swing", "hit body" if low else "hit head"]
    name = {"left": "jab", "right": "cross"}[side] if swing is Swing.STRAIGHT else swing
    assert ring.bout.rounds[0][0].kinds == {name: 1}


@pytest.mark.parametrize(
    ("guard", "stopped"),
    [
        (Guard.HIGH, {"straight", "uppercut"}),
        (Guard.WIDE, {"hook"}),
        (Guard.LOW, {"body", "uppercut"}),
        (Guard.SHELL, {"straight", "uppercut", "hook", "body"}),
    ],
)
def test_each_guard_leaves_the_rest_open(guard, stopped):
    punches = {swing: Punch("right", swing) for swing in Swing} | {"body": Punch("right", low=True)}
    for name, punch in punches.items():
        last = Sparring().squared_up(guard).do(Boxing(punch), 0.6)[-1].kind
        assert last.startswith("parried" if name in stopped else "hit"), name


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize(
    ("swing", "low", "results"),
    [
        (Swing.STRAIGHT, False, ["hurt", "blocked", "dodged", "dodged"]),
        (Swing.HOOK, False, ["hurt", "blocked", "hurt", "dodged"]),
        (Swing.UPPERCUT, False, ["hurt", "blocked", "dodged", "hurt"]),
        (Swing.STRAIGHT, True, ["hurt", "hurt", "blocked", "blocked"]),
    ],
)
def test_each_blow_has_its_answers(side, swing, low, results):
    found = []
    for answer in (Boxing(), Boxing(block=True), Boxing(slip=1.0), Boxing(duck=True)):
        ring = Sparring().squared_up(Guard.HIGH)
        ring.bout.fighter.wind_up(Punch(side, swing, low), 0.6)
        found += [event.kind for event in ring.do(Boxing(), 0.3) + ring.do(answer, 0.6)]
    assert found == results


def test_a_counter_hurts_more_and_a_tired_arm_less():
    def damage(doing, stamina):
        ring = Sparring().squared_up(Guard.OPEN)
        ring.bout.opponent.doing, ring.bout.player.stamina = doing, stamina
        ring.do(Boxing(Punch("right")), 0.5)
        return ring.bout.rounds[0][0].damage

    usual = damage(Doing.GUARDING, 1.0)
    assert damage(Doing.RECOVERING, 1.0) == pytest.approx(1.5 * usual)
    assert damage(Doing.GUARDING, 0.05) < 0.3 * usual


@pytest.mark.parametrize("level", [2, 3])
@pytest.mark.parametrize(("ticks_a_punch", "steering"), [(10, False), (12, True), (30, True)])
def test_flailing_loses_to_the_better_opponents(level, ticks_a_punch, steering):
    ring, chance, stick = Sparring(level, ticks_a_punch), random.Random(level), (0, 0)
    while not ring.bout.outcome:
        due = ring.bout.ticks % ticks_a_punch == 0
        if due and steering:
            stick = (chance.choice((-1, 0, 1)), chance.choice((-1, 0, 1)))
        ring.press([chance.choice(list(GLOVES.values()))] if due else [], stick)
    assert ring.bout.outcome is Outcome.LOST
    assert ring.bout.tallies()[0].thrown > 40


def test_an_idle_player_is_counted_out():
    rules = stood_through("bout")
    assert (rules.outcome, rules.verdict, rules.count) == (Outcome.LOST, Verdict.KNOCKOUT, 10)


def test_punching_the_air_beats_the_count():
    ring = Sparring().squared_up(Guard.OPEN)
    ring.bout.player.health = 0.0
    ring.do(Boxing(), 2.0)
    assert ring.bout.player_down
    for side in ("left", "right") * 2:
        ring.do(Boxing(Punch(side)), 0.5)
    ring.do(Boxing(), 5.0)
    assert (ring.bout.phase, ring.bout.count, ring.bout.player.health) == (Phase.FIGHT, 8, 70)


def test_a_bout_that_goes_the_distance_is_judged():
    ring, kinds = Sparring().squared_up(Guard.OPEN), []
    while not ring.bout.verdict:
        ring.bout.fighter.standoff = 0.0
        kinds += [each.kind for each in ring.do(Boxing(), 9) + ring.do(Boxing(Punch("left")), 0.3)]
    assert (kinds.count("time"), kinds.count("clapper")) == (ROUNDS - 1, ROUNDS)
    assert (ring.bout.verdict, ring.bout.winning) == (Verdict.UNANIMOUS, True)
    assert judges.totals(ring.bout.rounds) == [(30, 27), (30, 27), (29, 28)]


def test_judges_can_differ_and_a_knock_down_costs_a_point():
    busy, heavy = Tally(30, 30, 30.0), Tally(10, 5, 40.0)
    assert judges.totals([(busy, heavy)]) == [(10, 9), (9, 10), (9, 10)]
    assert judges.totals([(Tally(), Tally(9, 9, 90.0, floored=1))]) == [(10, 8)] * 3


@pytest.mark.parametrize("height", [1.15, 1.6, 1.95])
def test_the_opponent_fits_the_player_and_comes_to_them(height):
    bout, head = Bout(Options(1, 1, "bout", "normal", 1.0)), Pose((0.6, -0.4, height))
    for tick in range(450):
        bout.tick(AvatarCommand(head_trail=((tick * TICK, head),)))
    eyes, view = bout.fighter.place((0, 0, 0)), bout.viewpoint.view
    assert eyes[2] == pytest.approx(height, abs=0.04)
    assert 0.6 < level_distance(eyes, bout.player.head) < 0.95
    assert yaw_pitch(view.orientation)[0] == pytest.approx(
        bearing(sub(eyes, view.position))[0], abs=0.05
    )


def test_a_screen_shows_slips_and_ducks():
    ring = Sparring().squared_up(Guard.OPEN)
    before = ring.bout.viewpoint.view.position
    ring.do(Boxing(slip=-1.0, duck=True), 0.3)
    x, _, z = sub(ring.bout.viewpoint.view.position, before)
    assert x < -0.12
    assert z < -0.18


@pytest.mark.parametrize(
    ("source", "choice"),
    [
        ("keyboard", {}),
        ("gamepad", {"level": 3}),
        ("keyboard", {"mode": "training", "level": 2}),
    ],
)
def test_the_bot_wins(source, choice):
    assert play(source, autoplay=True, **choice).outcome is Outcome.WON


@pytest.mark.parametrize("source", ["openxr", "sim-psd", "sim-kinect:no-marker"])
def test_the_bot_outboxes_its_opponent_by_really_moving(source):
    """`benchmarks matrix` plays the whole bouts."""
    ours, theirs = play(source, 12, autoplay=True).rules.tallies()
    assert ours.landed >= 3 and ours.damage > theirs.damage
    assert ours.defended >= 1


def test_an_idle_player_fails_the_training():
    assert stood_through("training").outcome is Outcome.LOST


def test_a_sensor_s_noise_throws_no_punch():
    assert play("sim-kinect:no-marker", 25).rules.tallies()[0].thrown == 0


def test_the_real_boxer_lands_punches_whichever_way_he_faces(data):
    match = play(f"file:{data / 'mocap' / 'boxing.csv'}")
    tally = match.rules.tallies()[0]
    assert 15 <= tally.thrown <= 30
    assert tally.landed >= 5
    assert 6 < tally.fastest < 8.3
    assert abs(match.rules.avatar.anchor.yaw) > math.pi / 2


@pytest.mark.parametrize("clip", ["mocap/slow-walk.csv", "kinect-v2-gestures/bad-tracking.csv"])
def test_real_people_who_do_not_box_land_nothing(data, clip):
    assert play(f"file:{data / clip}").rules.tallies()[0].landed == 0


def test_pairings_follow_from_what_is_tracked():
    fists = {"head", "left wrist", "right wrist"}
    assert valid_techniques(BOXING, fists | {"root", "marker"}) == ["roomscale"]
    assert valid_techniques(BOXING, {"sticks", "buttons"}) == ["spar"]
    assert valid_techniques(BOXING, HEADSET)[0] == "roomscale"
    assert not {"roomscale", "spar"} & {*valid_techniques(TRAVEL, fists | {"sticks", "buttons"})}
    with pytest.raises(BadInputError, match="cannot be played by hand"):
        choose_technique("hand", BOXING, fists | {"root"}, "kinect")
    with pytest.raises(BadInputError, match="roomscale needs head and left wrist and right wrist"):
        choose_technique(None, BOXING, {"head", "gaze"}, "acoustic")
    with pytest.raises(BadInputError, match=r"--input sim-webcam or .*sim-psd with roomscale"):
        choose_technique(None, BOXING, {"head", "gaze"}, "sim-acoustic")


@pytest.mark.parametrize("source", ["keyboard", "sim-kinect:no-marker"])
def test_scripted_keys_punch_and_replay_alike(gambol, source, tmp_path):
    script = KeyScript(gambol.keys(*((4.5 + 0.6 * n, "jk"[n % 2]) for n in range(8))))
    run = Run("none", script=script, one_game=True, record=tmp_path / "bout.mcap")
    played = launch.play(run, Choice("boxing", source, seed=1)).rules
    assert played.score > 0
    replayed = launch.replay(Run("none", one_game=True), run.record).rules
    assert state_hash(replayed) == state_hash(played)
