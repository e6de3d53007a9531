"""A real gamepad, through Panda3D's device manager."""

from panda3d.core import ButtonEvent, InputDevice, InputDeviceManager

from input.pose import Vec2

_TRIGGER_DOWN, _TRIGGER_UP = 0.6, 0.4
_TRIGGERS = {"ltrigger": "left_trigger", "rtrigger": "right_trigger"}  # buttons, and their axes


class PandaPad:
    def __init__(self, device: InputDevice) -> None:
        self._device = device
        self._pulled = dict.fromkeys(_TRIGGERS, False)

    @property
    def connected(self) -> bool:
        return self._device.connected

    def changes(self) -> list[tuple[str, bool]]:
        InputDeviceManager.get_global_ptr().update()
        self._device.poll()
        changes = [
            (event.button.name, event.type != ButtonEvent.T_up)
            for event in self._device.get_button_events().events
        ]
        for button, axis in _TRIGGERS.items():
            pulled = self._pulled[button]
            if pulled != (self._axis(axis) > (_TRIGGER_UP if pulled else _TRIGGER_DOWN)):
                self._pulled[button] = not pulled
                changes.append((button, not pulled))
        return changes

    def sticks(self) -> tuple[Vec2, Vec2]:
        left = (self._axis("left_x"), self._axis("left_y"))
        return left, (self._axis("right_x"), self._axis("right_y"))

    def rumble(self, strength: float) -> None:
        self._device.set_vibration(strength, strength)

    def _axis(self, name: str) -> float:
        return float(self._device.find_axis(getattr(InputDevice.Axis, name)).value)


def first_pad() -> PandaPad | None:
    devices = InputDeviceManager.get_global_ptr()
    devices.update()
    pads = devices.get_devices(InputDevice.DeviceClass.gamepad)  # type: ignore[arg-type]
    return PandaPad(pads[0]) if len(pads) else None
