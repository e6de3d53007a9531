"""The window that can be worn: the displays `window` and, worn from the start, `xr`."""

import os
import sys
from threading import Timer
from typing import TYPE_CHECKING

from panda3d.core import GraphicsWindow

from app.display.eyes import Eyes
from app.display.graphics import MULTISAMPLES, OPENGL
from app.display.view import (
    CloseRequest,
    DisplayEvent,
    FocusLost,
    Pointing,
    fit_lens,
    make_camera,
    place,
)
from app.display.window import Window, desktop_window
from app.terminal import warn
from assets.nodes import Node
from hardware.openxr.connection import NO_HANDS, connection_of
from hardware.openxr.registry import active_manifest
from input.errors import MissingDeviceError
from input.pose import Pose, add
from input.source import SourceContext

if TYPE_CHECKING:
    from hardware.openxr.context import Context

LOW_SCALE = 0.8  # of the width and height that the runtime recommends, at low quality
OFFER_SECONDS = 3.0  # between looks for a headset
SPECTATOR_FIELD = 70.0  # degrees
QUIT_SECONDS = 5.0  # after which a runtime that hangs is left behind
HEADSET_OPENGL = (4, 5)  # Runtimes want up to this, and some drivers give no more than is asked.


class WearableWindow(Window):
    def __init__(self, window: GraphicsWindow, context: SourceContext) -> None:
        super().__init__(window)
        self._settings, self._connection = context.settings, connection_of(context)
        self._context: Context | None = None
        self._eyes: Eyes | None = None
        self._mirroring = False
        self._spectator: Node | None = None

    def headset_offered(self) -> bool:
        if not self.worn:
            self._connection.finder.keep_looking(OFFER_SECONDS)
        return self.worn or self._connection.finder.found

    def wear(self) -> None:
        if self.worn:
            return
        connection = self._connection
        connection.finder.find()
        self._context = self._context or self._current_context()
        connection.open(self._context, self._scale)
        try:
            self._make_eyes()
        except MissingDeviceError:
            connection.shut()
            raise
        self._context.set_vsync(False)
        self.worn, self.outline = True, connection.room.outline
        self._fit()
        if self.software:
            warn(f"The headset's picture is drawn by {self.renderer}, and not by its GPU.")
        if connection.session and not connection.session.hands.trackers:
            warn(NO_HANDS)

    def take_off(self) -> None:
        if not (self._connection.worn and self._context):
            return
        self._connection.shut()
        self._context.set_vsync(True)
        self._mirror(False)
        if self._eyes:
            self._eyes.close()
        self.worn, self.head, self.outline, self._eyes = False, None, (), None
        self._fit()

    def stand_by(self, resting: bool) -> None:
        if self._connection.worn and resting == self.worn:
            self._mirror(False)
            self.worn, self.head = not resting, None
            self._fit()

    def recentre(self) -> None:
        if self._connection.session:
            self._connection.session.spaces.recentre()

    def spectate(self, pose: Pose | None) -> None:
        aspect = self.size[0] / self.size[1]
        if pose and self._mirroring:
            if self._spectator is None:
                self._spectator = self.world.attach_new_node("spectator")
                make_camera(self._spectator, SPECTATOR_FIELD, aspect)
                self._stand_in(self._spectator)
            fit_lens(self._spectator.find("camera"), SPECTATOR_FIELD, aspect)
            place(self._spectator, pose)
        elif self._spectator is not None:
            self._stand_in(self._eyes.mirror if self._mirroring and self._eyes else None)
            self._spectator.remove_node()
            self._spectator = None

    def trouble(self) -> str | None:
        return self._connection.trouble

    def begin_frame(self) -> bool:
        if not self._connection.worn:
            return False
        paced = self._connection.begin_frame(self._scale)
        if not self.worn:
            return paced
        session, self.outline = self._connection.session, self._connection.room.outline
        if session and session.head:
            lifted = add(session.head.position, (0.0, 0.0, self._settings.height_offset))
            self.head = Pose(lifted, session.head.orientation)
        self._make_eyes()
        eyes = session.eyes if session else []
        if self._eyes:
            self._eyes.aim(eyes)
        self._mirror(bool(eyes))
        return paced

    def events(self) -> list[DisplayEvent]:
        events = super().events()
        if not self._connection.worn:
            return events
        events = [event for event in events if not isinstance(event, FocusLost)]
        if self._connection.interrupted():
            events.append(FocusLost())
        if self._connection.session and self._connection.session.exiting:
            events.append(CloseRequest(final=True))
        return events

    def close(self) -> None:
        if self._connection.worn:
            watchdog = Timer(QUIT_SECONDS, _abandon)
            watchdog.start()
            try:
                self.take_off()
            finally:
                watchdog.cancel()
        self._connection.finder.close()
        super().close()

    @property
    def _scale(self) -> float:
        return 1.0 if self.high_quality else LOW_SCALE

    def _render(self) -> None:
        super()._render()
        if self._connection.worn:
            self._connection.end_frame(
                self._eyes.textures() if self._eyes and self._mirroring else ()
            )

    def _ray(self, x: float, y: float) -> Pointing:
        if self._eyes and self._mirroring:
            return self._eyes.ray(2 * x / self.size[0] - 1, 1 - 2 * y / self.size[1])
        return super()._ray(x, y)

    def _current_context(self) -> "Context":
        from hardware.openxr.context import Context

        self._engine.render_frame()  # which leaves it current
        gsg = self.output.get_gsg()
        return Context(self.renderer, (gsg.driver_version_major, gsg.driver_version_minor))

    def _make_eyes(self) -> None:
        """Unless they already suit the session and the quality."""
        session = self._connection.session
        wanted = session and (session.stereo.sizes, MULTISAMPLES if self.high_quality else 0)
        if wanted and not (self._eyes and self._eyes.made_for == wanted):
            self._mirror(False)
            if self._eyes:
                self._eyes.close()
            self._eyes = None
            self._eyes = Eyes(self, *wanted)

    def _mirror(self, on: bool) -> None:
        if on != self._mirroring:
            self.spectate(None)
            self._mirroring = on
            self._stand_in(self._eyes.mirror if on and self._eyes else None)


def _abandon() -> None:
    warn("The OpenXR runtime hangs, so Gambol is leaving without it. Restart the runtime.")
    sys.stdout.flush()
    os._exit(0)


def open_window(size: tuple[int, int] | None, context: SourceContext) -> WearableWindow:
    versions = (HEADSET_OPENGL, OPENGL) if active_manifest() else (OPENGL,)
    return WearableWindow(desktop_window(size, versions), context)


def open_worn(size: tuple[int, int] | None, context: SourceContext) -> WearableWindow:
    finder = connection_of(context).finder
    try:
        finder.find()
        try:
            window = open_window(size, context)
        except MissingDeviceError as error:
            cause = str(error).splitlines()[0]
            raise MissingDeviceError(
                f"{cause}\nA headset draws through a desktop window: on Linux it needs X11 or "
                "XWayland, DISPLAY set, and an OpenGL driver."
            ) from error
    except MissingDeviceError:
        finder.close()
        raise
    try:
        window.wear()
    except MissingDeviceError:
        window.close()
        raise
    return window
