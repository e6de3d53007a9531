import math

import numpy as np
import pytest

from app.clock import AppClock
from app.settings import Settings
from hardware.person import Person
from hardware.psd.driver import open_simulated_psd
from hardware.psd.optics import PLACES, Receiver
from hardware.psd.protocol import FULL_SCALE, TOO_DIM, Parser
from hardware.psd.survey import PanelSurvey
from input.body import Tracking
from input.errors import BadInputError
from input.pose import lerp
from input.posture import Posture
from input.psd.calibration import PANEL
from input.source import Capability, Health, SourceContext


class Studio:
    def __init__(self, argument=""):
        self.clock, self.person = AppClock(), Person()
        context = SourceContext(self.clock, Settings(), person=self.person)
        self.source = open_simulated_psd(argument, context)
        self.times, self.joints = [], []

    def run(self, ticks, posture=lambda tick: Posture()):
        bodies = []
        for tick in range(ticks):
            self.clock.ticks += 1
            self.person.move(posture(tick))
            self.times.append(self.clock.now())
            self.joints.append(self.person.joints)
            bodies += self.source.poll()
        return bodies

    def errors(self, bodies, name):
        track = np.array([joints[name].position for joints in self.joints]).T
        parts = [body.parts[name] for body in bodies if name in body.parts]
        truth = ([np.interp(part.t, self.times, axis) for axis in track] for part in parts)
        return np.array([math.dist(p.position, at) for p, at in zip(parts, truth, strict=True)])


def started(argument=""):
    studio = Studio(argument)
    studio.source.start()
    return studio


def jabs(tick):
    reach = 0.4 * (tick % 45 < 12)
    return Posture(wrists={"left": (0.05, 0.0, 0.2), "right": (-0.05, reach, 0.2)}, haste=5)


def test_punches_are_followed_two_hundred_times_a_second():
    studio = started()
    bodies = studio.run(270, jabs)[20:]
    assert len(bodies) == pytest.approx(580, abs=3) and studio.source.decoder.lost == 0
    assert set(bodies[-1].parts) == {"head", "wrist_left", "wrist_right"}
    head, left, right = (part.t for part in bodies[-1].parts.values())
    assert head < left < right < bodies[-1].t <= studio.clock.now()
    for name in bodies[-1].parts:
        errors = studio.errors(bodies, name)
        assert errors.mean() < 0.006 and errors.max() < 0.03
    ahead = [body.parts["wrist_right"].position[1] for body in bodies]
    assert np.diff(ahead).max() * 200 > 6


def test_damaged_bytes_cost_frames_but_move_nothing():
    studio = started("corrupt=0.01")
    bodies = studio.run(270, jabs)[20:]
    assert studio.source.decoder.lost > 200 and studio.errors(bodies, "wrist_right").max() < 0.03


def test_nine_markers_give_the_whole_figure():
    studio = started("markers=9")
    bodies = studio.run(120, lambda tick: Posture(crouch=0.2, lean=(0.1, 0.0)))[20:]
    assert {Capability.ROOT, Capability.FEET} <= studio.source.provides
    parts = bodies[-1].parts
    assert len(parts) == 21 and parts["elbow_left"].state is Tracking.INFERRED
    for name, part in parts.items():
        exact = part.state == 2 and "knee" not in name  # A knee's marker tips with the shin.
        assert studio.errors(bodies, name).mean() < (0.02 if exact else 0.07), name


def test_a_glove_before_the_forehead_hides_it():
    studio = started()
    studio.run(30)
    cover = Posture(wrists={"right": (-0.16, -0.12, 0.52)})
    heads = [body.parts.get("head") for body in studio.run(90, lambda tick: cover)]
    states = [head.state if head else Tracking.LOST for head in heads]
    assert list(dict.fromkeys(states)) == [Tracking.TRACKED, Tracking.INFERRED, Tracking.LOST]


@pytest.mark.parametrize(("distance", "advice"), [(-9.0, "No marker"), (0.25, "dazzled")])
def test_markers_that_cannot_be_read_say_why(distance, advice):
    studio = started()
    studio.source.link.held = lerp(PLACES[0], (0.0, 0.3, 1.1), distance / 2.45)
    assert not studio.run(70)[-1].parts
    assert studio.source.status().health is Health.WAITING
    assert advice in studio.source.status().message


def test_the_gain_steps_keep_near_and_far_markers_in_range():
    receiver, parser = Receiver(3, 0), Parser()
    seen = [(lerp(PLACES[0], (0.0, 0.3, 1.1), share), None) for share in (0.3, 0.55, 1.0)]
    *_, frame = parser.feed(b"".join(receiver.frame([0.0] * 4, seen) for _ in range(6)))
    near, middle, far = (sample.steps[0] for sample in frame.lit)
    assert near < middle < far
    assert all(TOO_DIM <= max(sample.counts[:4]) < FULL_SCALE for sample in frame.lit)


def test_a_word_that_is_no_option_is_named():
    with pytest.raises(BadInputError, match="no option 'bright'"):
        Studio("bright")


def test_a_brighter_room_is_subtracted():
    studio = started("ambient=4")
    assert studio.errors(studio.run(90)[20:], "head").mean() < 0.01


def test_the_survey_waits_for_the_marker_to_move_and_rest_and_can_go_back():
    studio = Studio()
    survey = PanelSurvey(studio.source)
    studio.source.start()

    def hold(ticks, place):
        for tick in range(ticks):
            studio.source.link.held = place(tick)
            for body in studio.run(1):
                survey.observe(body)
        return survey.step

    assert hold(250, lambda tick: PANEL[0]) == 1
    assert hold(250, lambda tick: lerp(PANEL[1], PANEL[2], tick / 2500)) == 1  # a creeping hand
    assert hold(200, lambda tick: PANEL[1]) == 2
    survey.undo()
    assert hold(200, lambda tick: PANEL[1]) == 1 and survey.values["column"] == 2
    assert hold(120, lambda tick: PANEL[5]) == 2
