"""A desktop window, with its keys, pointer and focus."""

import time
from collections.abc import Sequence
from typing import cast

from panda3d.core import (
    ButtonEvent,
    EventQueue,
    GraphicsWindow,
    GraphicsWindowInputDevice,
    Point3,
    WindowProperties,
)

from app.display.graphics import Graphics, desktop_size, display_zoom, open_output
from app.display.mouse_look import MouseLook
from app.display.view import CloseRequest, DisplayEvent, FocusLost, Pointing, Typed
from assets import canvas
from hardware.keyboard.keys import RESERVED_KEYS
from input.desk import KeyEvent, MouseMotion
from input.errors import MissingDeviceError

_CLOSE_EVENT = "close-request"
_NEVER_REPEAT = RESERVED_KEYS | {"enter", "space"}
_RAW = {ButtonEvent.T_raw_down: True, ButtonEvent.T_raw_up: False}
_MOUSE = {ButtonEvent.T_down: True, ButtonEvent.T_up: False}


class Window(Graphics):
    live = True

    def __init__(self, window: GraphicsWindow) -> None:
        super().__init__(window)
        self._window = window
        self._device = cast(GraphicsWindowInputDevice, window.get_input_device(0))
        window.set_window_event("")
        window.set_close_request_event(_CLOSE_EVENT)
        self._zoom = display_zoom()
        self._windowed_size = self.size
        self._full_screen = False
        self._focused = False
        self._held: set[str] = set()
        self._look: MouseLook | None = None
        self._fell_back = self._pointer_hidden = False
        self._pointer: tuple[float, float] | None = None
        self._reported: tuple[float, float] | None = None  # where its last event left it
        self._polled_at = time.perf_counter()

    def configure(self, field_of_view: float, quality: str, full_screen: bool) -> None:
        super().configure(field_of_view, quality, full_screen)
        if full_screen != self._full_screen:
            self._full_screen = full_screen
            if full_screen:
                self._windowed_size = self.size
            self._window.request_properties(self._screen_filling(full_screen))

    def capture_mouse(self, captured: bool) -> None:
        if captured == bool(self._look):
            return
        self._look = (
            MouseLook(lambda x, y: self._window.move_pointer(0, x, y)) if captured else None
        )
        self._fell_back, self._pointer = False, None
        mode = WindowProperties.M_relative if captured else WindowProperties.M_absolute
        self._window.request_properties(
            WindowProperties(cursor_hidden=captured or self._pointer_hidden, mouse_mode=mode)
        )

    def hide_pointer(self, hidden: bool) -> None:
        if hidden != self._pointer_hidden:
            self._pointer_hidden = hidden
            self._window.request_properties(
                WindowProperties(cursor_hidden=hidden or bool(self._look))
            )

    def key_label(self, key: str) -> str:
        layout = self._window.get_keyboard_map()
        button = layout.get_mapped_button(key)
        return layout.get_mapped_button_label(key) or (button.name if button else key)

    def events(self) -> list[DisplayEvent]:
        """Keys are reported by position, so that W stays W on any layout and with Shift down."""
        properties = self._window.get_properties()
        events = self._pointer_events(properties)
        for event in self._device.get_button_events().events:
            kinds = _MOUSE if event.button.name.startswith("mouse") else _RAW
            if event.type in kinds:
                events += self._key_events(event.button.name, kinds[event.type])
            elif event.type == ButtonEvent.T_keystroke and chr(event.keycode).isprintable():
                events.append(Typed(chr(event.keycode)))
        focused = bool(properties.foreground) and not properties.minimized
        if self._focused and not focused:
            events.append(FocusLost())
            self._held.clear()
        self._focused = focused
        queue = EventQueue.get_global_event_queue()
        while not queue.is_queue_empty():
            if queue.dequeue_event().name == _CLOSE_EVENT:
                events.append(CloseRequest())
        if not properties.open:
            events.append(CloseRequest(final=True))
        return events

    def _screen_filling(self, full: bool) -> WindowProperties:
        size = desktop_size() if full else self._windowed_size
        return WindowProperties(fullscreen=full, size=size)

    def _key_events(self, key: str, down: bool) -> list[DisplayEvent]:
        repeated = down and key in self._held
        (self._held.add if down else self._held.discard)(key)
        if repeated and key in _NEVER_REPEAT:
            return []
        if down and key == "mouse1" and self._pointer:
            # Say where, since the panel may be newer than the pointer's last movement.
            return [self._ray(*self._pointer), KeyEvent(key, down)]
        return [KeyEvent(key, down)]

    def _pointer_events(self, properties: WindowProperties) -> list[DisplayEvent]:
        now = time.perf_counter()
        dt, self._polled_at = min(now - self._polled_at, 0.1), now
        if not (self._stirred() or self._look or self._pointer is None):
            return []
        pointer = self._window.get_pointer(0)
        at = (pointer.x, pointer.y)
        if self._look is None:
            # A pointer that merely lies over a button when a panel opens has not chosen it.
            moved, self._pointer = self._pointer not in (None, at), at
            return [self._ray(*at)] if moved and pointer.in_window else []
        relative = properties.mouse_mode == WindowProperties.M_relative
        if not (relative or self._fell_back):
            if self._window.get_requested_properties().has_mouse_mode():
                return []  # not answered yet
            self._fell_back = True
            self._window.request_properties(
                WindowProperties(mouse_mode=WindowProperties.M_confined)
            )
        if not (relative or pointer.in_window):
            return []
        dx, dy = self._look.motion(at, self.size, relative, dt)
        zoom = 1.0 if relative else self._zoom
        return [MouseMotion(dx / zoom, -dy / zoom)] if dx or dy else []

    def _stirred(self) -> bool:
        """Whether the pointer has sent word. Asking where it is waits for the X server."""
        pointer = self._device.get_pointer()
        last, self._reported = self._reported, (pointer.x, pointer.y)
        return last != self._reported

    def _ray(self, x: float, y: float) -> Pointing:
        width, height = self.camera.node().get_lens().get_film_size()
        through = Point3((x / self.size[0] - 0.5) * width, 1, (0.5 - y / self.size[1]) * height)
        origin = self.camera.get_pos()
        direction = self.camera.get_quat().xform(through)
        return Pointing((origin.x, origin.y, origin.z), (direction.x, direction.y, direction.z))


def pin_windows(origin: tuple[int, int]) -> None:
    """From now on they open with no frame, and their top left corner here on the desktop."""
    WindowProperties.set_default(WindowProperties(undecorated=True, origin=origin))


def desktop_window(
    size: tuple[int, int] | None, versions: Sequence[tuple[int, int]]
) -> GraphicsWindow:
    width, height = desktop_size()
    zoom = display_zoom()
    if width and height:
        zoom = min(zoom, width / canvas.WIDTH, height / canvas.HEIGHT)
    size = size or (round(canvas.WIDTH * zoom), round(canvas.HEIGHT * zoom))
    properties = WindowProperties(size=size, title="Gambol", open=True)
    if (pinned := WindowProperties.get_default()).undecorated:  # It cannot be done once it is open.
        properties.add_properties(pinned)
    window = open_output(properties, True, versions)
    if not isinstance(window, GraphicsWindow):
        raise MissingDeviceError(
            "Cannot open a window with OpenGL 3.2.\n"
            "Update the graphics driver (on Debian or Ubuntu: apt install libgl1-mesa-dri)."
        )
    return window
