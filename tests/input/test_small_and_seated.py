"""A 1.1 m child and a seated adult before the simulated Kinect, and in the headset's rig."""

import math

import pytest

from app.clock import AppClock
from app.settings import Settings
from benchmarks.visits import INPUTS, VISITORS, visit
from games.boxing.player import HEALTH
from games.events import Outcome
from hardware.person import Person
from hardware.table import open_sources
from input.arm_pointer import BOX, CANVAS
from input.command import CROUCH, JUMP, TICK
from input.hand_calibration import HandCalibration
from input.intent import Boxing, Intent
from input.pose import FORWARD, ZERO, rotated
from input.posture import Posture
from input.proportion import Proportion
from input.reach import Reach
from input.source import SourceContext
from locomotion.hand.signs import FLICK_HEIGHT, HUGGING

KINECT = INPUTS[0]
BOTH = pytest.mark.parametrize("who", ["child", "seated"])


class Studio:
    def __init__(self, settings):
        self.clock, self.person = AppClock(), Person(settings.simulated_height, settings.seated)
        self.source = open_sources(KINECT, SourceContext(self.clock, settings, person=self.person))
        self.source.start()

    def hold(self, seconds, **posture):
        bodies = []
        for _ in range(round(seconds / TICK)):
            self.clock.ticks += 1
            self.person.move(Posture(**posture))
            bodies += self.source.poll()
        return bodies

    def presses(self, seconds, **posture):
        return set().union(*(body.buttons for body in self.hold(seconds, **posture)))


@pytest.mark.parametrize(
    ("height", "seated", "size"),
    [(1.1, False, 0.63), (1.55, False, 1), (2.0, False, 1), (1.6, True, 1)],
)
def test_a_child_is_measured_and_every_adult_is_left_as_they_are(height, seated, size):
    proportion = Proportion()
    for body in Studio(Settings(simulated_height=height, seated=seated)).hold(1.5):
        enlarged = proportion.enlarged(body)
    assert proportion.size == pytest.approx(size, abs=0.02)
    assert (enlarged is body) == (size == 1)


@BOTH
def test_the_pointer_reaches_every_corner_of_the_screen(who):
    studio = Studio(VISITORS[who])
    for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1)):
        wrist = (1.1 * x * BOX[0], 0.0, 0.16 + 1.1 * z * BOX[1])
        aim = studio.hold(2, wrists={"right": wrist})[-1].seen("aim_right")
        across, ahead, up = rotated(FORWARD, aim.orientation)
        assert (across / ahead, up / ahead) == pytest.approx(
            (x * CANVAS[0], z * CANVAS[1]), rel=0.1
        )


@BOTH
def test_a_reach_gives_full_speed_each_way_and_rest_gives_none(who):
    studio, reach = Studio(VISITORS[who]), Reach()
    ways = ((0, 0), (0, 1), (0, 0), (1, 0), (-1, 0), (0, -1))
    for x, y in ways:
        for body in studio.hold(1.5, wrists={"right": (0.26 * x, 0.24 * y, 0.0)}):
            reach.observe(body)
            steering = reach.output(body.t)
        assert steering == pytest.approx((x, y), abs=0.15)


@BOTH
def test_the_hand_s_calibration_can_be_finished(who):
    studio, routine = Studio(VISITORS[who]), HandCalibration("right")
    while not routine.result and studio.clock.now() < 15:
        for body in studio.hold(0.2, wrists=routine.posture.wrists):
            routine.observe(body)
    assert routine.result["reach"]["left"] == pytest.approx(0.18, abs=0.03)


def test_a_child_s_jump_crouch_and_outstretched_arm_count():
    studio = Studio(VISITORS["child"])
    assert studio.presses(2) == set()
    assert JUMP in studio.presses(0.1, jump=True) | studio.presses(1.5)
    studio.hold(1)
    assert CROUCH in studio.presses(1, crouch=0.3)
    assert "map" in studio.presses(1.5, wrists={"left": (-0.52, -0.2, 0.15)})


def test_someone_seated_jumps_by_a_flick_and_crouches_by_a_hug():
    studio, hug = Studio(VISITORS["seated"]), {"left": (-HUGGING[0], *HUGGING[1:])}
    assert studio.presses(2, wrists={"left": ZERO}) == set()
    studio.hold(0.2, wrists={"left": (0.0, 0.0, FLICK_HEIGHT)})
    assert studio.presses(0.6, wrists={"left": ZERO}) == {JUMP, "flick"}
    assert CROUCH in studio.presses(1, wrists=hug)
    assert CROUCH not in Studio(Settings()).presses(2, wrists=hug)


@BOTH
@pytest.mark.parametrize("source", INPUTS)
def test_their_punches_reach_the_opponent_and_hurt(source, who):
    rules, events = visit("boxing", source, VISITORS[who], 1, seconds=15)
    ours = rules.tallies()[0]
    assert ours.landed >= 6 and ours.damage > 2.5 * ours.landed and ours.accuracy > 0.6
    assert sum(event.kind == "feeble" for event in events) == 0


def test_the_opponent_is_a_child_s_size_and_can_hit_one_who_drops_their_guard():
    rules, _ = visit("boxing", KINECT, VISITORS["child"], 1, bot=lambda _: Intent, seconds=15)
    assert rules.fighter.size == pytest.approx(0.66, abs=0.03)
    assert rules.tallies()[1].landed and rules.player.health < HEALTH


def test_a_child_s_slip_is_enough_to_dodge():
    def slipping(rules):
        def late(blow):
            return blow is not None and blow.age > blow.tell - 0.5

        return lambda: Intent(boxing=Boxing(slip=float(late(rules.fighter.blow))))

    _, events = visit("boxing", KINECT, VISITORS["child"], 1, bot=slipping, seconds=20)
    assert sum(event.kind == "dodged" for event in events) >= 1


@pytest.mark.parametrize(
    ("game", "source", "who"),
    [("haunted-house", KINECT, "child"), ("maze", KINECT, "seated"), ("maze", "openxr", "child")],
)
def test_keys_are_picked_up_and_the_view_is_a_standing_adult_s(game, source, who):
    rules, _ = visit(game, source, VISITORS[who], 1)
    assert rules.outcome is Outcome.WON and rules.has_key and all(rules.has_key)
    assert math.dist(rules.avatar.eye.position, rules.avatar.feet) == pytest.approx(1.65, abs=0.05)
