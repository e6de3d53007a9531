"""The opening hints name only what the mode has, and the controls in use."""

from contextlib import closing
from itertools import product
from types import SimpleNamespace

import pytest

from app.choice import Choice
from app.kiosk.lessons import actions_for
from app.kiosk.means import Means
from app.panels.controls import action_hint, controls_hint, hint_for
from app.shell import Run, Shell
from assets.wording import LANGUAGES
from games.table import GAMES
from input.body import Body
from locomotion.in_place.technique import ARMS

KINDS = (
    *("keyboard", "gamepad", "controllers", "pinches", "skeleton", "arms", "fist"),
    *("puppet-pinches", "puppet-controllers"),
)
FIGHT, ROAM = Choice("mcquake"), Choice("mcquake", map_file="any.bsp")


@pytest.fixture
def shell():
    with closing(Shell(Run("none"), Choice())) as shell:
        shell.open_display()
        yield shell


def test_mcquake_hints_at_throwing_and_at_other_food_only_where_there_is_any(shell):
    def told(choice, word):
        return {word in action_hint(shell, choice, kind) for kind in KINDS}

    range_, route = (Choice("mcquake", mode=mode) for mode in ("range", "route"))
    assert told(FIGHT, "throw") == told(range_, "throw") == told(ROAM, "spawn point") == {True}
    assert told(route, "throw") == told(ROAM, "throw") == told(range_, "food") == {False}
    assert "throw" not in controls_hint(shell, route, "openxr", "teleport")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_mode_s_hints_can_be_worded(shell, language):
    shell.say.speak(language)
    choices = [Choice(game, mode=mode) for game, spec in GAMES.items() for mode in spec.modes]
    for choice, kind in product([*choices, ROAM], KINDS):
        assert action_hint(shell, choice, kind) or kind not in ("keyboard", "gamepad")


def test_a_left_hander_is_told_the_buttons_of_the_other_controller(shell):
    def hint():
        return controls_hint(shell, Choice("maze"), "openxr", "teleport")

    assert "Y: map" in hint()
    shell.settings.left_handed = True
    assert "B: map" in hint()


def test_every_way_of_moving_says_how_to_throw(shell):
    assert "Right trigger: throw" in controls_hint(shell, FIGHT, "gamepad", "teleport")
    assert "Right trigger: throw" in controls_hint(shell, FIGHT, "acoustic,gamepad", "smooth")
    assert "Right trigger: throw" in controls_hint(shell, FIGHT, "openxr,imu", "treadmill")
    assert "Left fist: throw" in controls_hint(shell, FIGHT, "sim-hands", "puppet")
    source = SimpleNamespace(provides=ARMS)
    on_a_belt = SimpleNamespace(locomotion="treadmill", directed=False, source=source)
    assert "Other arm: throw" in hint_for(shell, FIGHT, "kinect", on_a_belt)


def test_a_puppeteer_learns_to_grow_and_shrink(shell):
    assert "grow, shrink" in controls_hint(shell, Choice("parkour"), "openxr", "puppet")


def test_the_kiosk_heeds_the_mode_too(shell):
    booth = SimpleNamespace(input="gamepad", body=Body(0.0), means=Means.PAD)
    route = Choice("mcquake", "gamepad", "smooth", mode="route")
    assert actions_for(shell, booth, route) == "A: jump"
