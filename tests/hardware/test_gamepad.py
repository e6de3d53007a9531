"""The driver and the Panda3D adapter, over a stand-in for the device: no real pad is to be had."""

from types import SimpleNamespace

import pytest
from panda3d.core import ButtonEvent, GamepadButton, InputDevice

from app.panels.remote import Buttons
from hardware.gamepad.device import PandaPad
from hardware.gamepad.driver import Gamepad
from input.source import Haptic, Health


class Device:
    connected, vibration = True, 0.0

    def __init__(self):
        self.axes, self.events = {}, []

    def poll(self):
        pass

    def tap(self, button):
        self.events += [
            SimpleNamespace(button=button, type=kind)
            for kind in (ButtonEvent.T_down, ButtonEvent.T_up)
        ]

    def get_button_events(self):
        events, self.events = self.events, []
        return SimpleNamespace(events=events)

    def find_axis(self, axis):
        return SimpleNamespace(value=self.axes.get(axis, 0.0))

    def set_vibration(self, strong, weak):
        self.vibration = strong


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def gamepad(context, device):
    gamepad = Gamepad(context, lambda: PandaPad(device) if device.connected else None, live=True)
    gamepad.start()
    return gamepad


def test_sticks_have_a_round_dead_zone(gamepad, device):
    axis = InputDevice.Axis
    device.axes = {axis.left_x: 0.6, axis.left_y: 0.8, axis.right_x: 0.1, axis.right_y: -0.1}
    (body,) = gamepad.poll()
    assert body.stick("move") == pytest.approx((0.6, 0.8))
    assert body.stick("look") == (0, 0)


def test_buttons_work_games_and_panels(gamepad, device):
    remote = Buttons()
    remote.presses(gamepad.poll())
    for button in (GamepadButton.dpad_down(), GamepadButton.face_a(), GamepadButton.start()):
        device.tap(button)
    samples = gamepad.poll()
    assert remote.presses(samples) == ["down", "accept", "pause"]
    assert any("jump" in body.buttons for body in samples)
    device.axes = {InputDevice.Axis.left_y: 1.0, InputDevice.Axis.right_trigger: 0.9}
    samples = gamepad.poll() + gamepad.poll()
    assert remote.presses(samples) == ["up"]
    assert samples[-1].buttons == {"fire", "right_glove"}


def test_unplugging_centres_the_sticks_and_says_so(gamepad, device):
    device.axes, device.connected = {InputDevice.Axis.left_y: 1.0}, False
    assert gamepad.poll()[-1].stick("move") == (0, 0)
    assert gamepad.status().health is Health.FAILED


def test_rumble_ends_by_itself(gamepad, device, context):
    gamepad.send(Haptic(0.5, 0.1))
    gamepad.poll()
    assert device.vibration == 0.5
    context.clock.ticks += 10
    gamepad.poll()
    assert device.vibration == 0
