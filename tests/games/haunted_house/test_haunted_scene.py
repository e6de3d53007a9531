import random
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import Filename, PNMImage

from app import launch
from app.choice import Choice
from app.loop import FrameLoop
from app.shell import Run, Shell
from games.events import Event
from games.haunted_house import sounds
from games.haunted_house.haunting import PROWLS, Prowler, Storm, watched
from input.pose import Pose, add, bearing, facing, sub


def looking(eye, point, turn=0.0):
    return Pose(eye, facing(bearing(sub(point, eye))[0] + turn))


@pytest.mark.parametrize("gentle", [False, True])
def test_lightning_never_flashes_thrice_in_a_second_and_never_at_all_when_gentle(gentle):
    storm = Storm(random.Random(1), gentle)
    thunder, flashes = np.array([(storm.update(0.01), storm.flash) for _ in range(20000)]).T
    rises = np.flatnonzero(np.diff(flashes) > 0.01)
    assert thunder.sum() > 5
    assert flashes.any() != gentle
    assert (rises[2:] - rises[:-2] > 100).all()


@given(st.sampled_from(PROWLS), st.lists(st.floats(-3.2, 3.2), max_size=30))
def test_nothing_leaves_or_arrives_in_view(prowl, yaws):
    prowler, eye = Prowler(prowl, False), add(np.mean(prowl.stations, axis=0), (0, 0, 1.5))
    for yaw in yaws:
        view, before = Pose(eye, facing(yaw)), prowler.at
        if prowler.update(2.0, view):
            assert not watched(before, view)
            assert not watched(prowler.at, view)


def test_the_statue_moves_behind_your_back_and_faces_you():
    prowler, eye = Prowler(PROWLS[0], False), (5.0, 10.0, 1.6)
    start = prowler.at
    assert not prowler.update(9.0, looking(eye, start, 3.1))  # Nobody has seen it yet.
    assert not prowler.update(9.0, looking(eye, start))
    assert prowler.update(2.0, looking(eye, start, 3.1))
    assert prowler.at != start
    assert prowler.yaw == pytest.approx(bearing(sub(eye, prowler.at))[0])


def test_every_sound_is_audible_and_none_clips():
    bank = sounds.compose()
    assert "teleport" in bank
    for name, samples in bank.items():
        level = samples / 32768
        assert np.sqrt((level**2).mean()) > 0.008, name
        assert np.abs(level).max() < 0.8, name


@pytest.mark.usefixtures("opengl")
@pytest.mark.parametrize("gentle", [False, True])
def test_the_gentle_setting_has_no_flash_no_lunge_and_no_scream(gentle, tmp_path):
    choice = Choice("haunted-house", seed=1, switches=("gentle",) * gentle)
    with closing(Shell(Run("offscreen", (160, 90), "low"), choice)) as shell:
        match, loop = launch.start(shell), FrameLoop(shell)
        loop.frame()
        scene, played, picture = loop.screen.scene, set(), PNMImage()
        scene.sounds.play = lambda name, *_, **__: played.add(name)
        loop.screen.hud.hide()

        def brightness(*events):
            scene.update(0.2, match.rules.avatar.eye, events)
            shell.display.draw(wait=True)
            shell.display.screenshot(tmp_path / "frame.png")
            picture.read(Filename.from_os_specific(str(tmp_path / "frame.png")))
            return picture.get_average_gray()

        storm = [brightness() for _ in range(32)]
        caught = brightness(Event("seen"), Event("caught"))
        loop.screen.close()
    assert min(storm) > 0.08  # The hall can be made out.
    assert (np.ptp(storm) < 0.01) == gentle
    assert (abs(caught - storm[-1]) < 0.01) == gentle
    assert played & {"thunder", "shriek", "scream"} == (
        set() if gentle else {"thunder", "shriek", "scream"}
    )
