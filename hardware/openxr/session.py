"""One OpenXR session: its states, and its frames. Frame thread only.

Any call may raise RuntimeCallError, after which only `close` is of use.
"""

import ctypes
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import xr

from hardware.openxr.context import Context
from hardware.openxr.controllers import Controllers
from hardware.openxr.fault import RuntimeCallError
from hardware.openxr.hands import Hands
from hardware.openxr.reading import HandReading, Located
from hardware.openxr.room import Room
from hardware.openxr.runtime import STEREO, Runtime, chained
from hardware.openxr.spaces import Spaces
from hardware.openxr.stereo import Stereo
from hardware.openxr.views import Eye
from input.errors import MissingDeviceError
from input.pose import Pose
from input.skeleton import SIDES, STANDING_EYE

FAREWELL_SECONDS = 1.0  # for the runtime to stop the session when asked
MOST_EVENTS = 64  # a frame

_STATE, _TYPE = xr.SessionState, xr.StructureType
_EVENT_BUFFER = int(_TYPE.EVENT_DATA_BUFFER).to_bytes(16, "little")


class Session:
    def __init__(self, runtime: Runtime, context: Context, room: Room) -> None:
        self._runtime, self._context = runtime, context
        self.running = False
        self.head: Pose | None = None  # the last that was valid
        self.eyes: list[Eye] = []  # none unless this frame is to be drawn
        self.interruptions = 0  # times that the player's attention has gone elsewhere
        self._state, self._present = _STATE.UNKNOWN, True
        self._in_frame = False
        self._event = xr.EventDataBuffer()
        self._frame, self._wait, self._begin = (
            xr.FrameState(),
            xr.FrameWaitInfo(),
            xr.FrameBeginInfo(),
        )
        if context.version < (least := runtime.least_opengl()):
            raise MissingDeviceError(
                f"{runtime.name} needs OpenGL {least[0]}.{least[1]}, but {context.renderer} gives "
                f"{context.version[0]}.{context.version[1]}.\n"
                "Update the graphics driver, or run Gambol on the GPU that the headset uses."
            )
        modes = runtime.listed(
            "xrEnumerateEnvironmentBlendModes",
            ctypes.c_int,
            runtime.instance,
            runtime.system,
            STEREO,
        )
        opaque = xr.EnvironmentBlendMode.OPAQUE
        blend = opaque if opaque in modes or not modes else xr.EnvironmentBlendMode(modes[0])
        binding = context.binding()
        info = chained(xr.SessionCreateInfo(system_id=runtime.system), binding)
        context.restore()
        try:
            self._handle = runtime.made("xrCreateSession", xr.Session, runtime.instance, info)
        finally:
            context.restore()
        try:
            self.spaces = Spaces(runtime, self._handle, room)
            self.controllers = Controllers(runtime, self._handle, self.spaces)
            self.hands = Hands(runtime, self._handle, self.spaces)
            self.stereo = Stereo(runtime, self._handle, self.spaces, context)
        except MissingDeviceError:
            self._destroy()
            raise
        layers = [ctypes.pointer(self.stereo.layer)]
        self._end_drawn = xr.FrameEndInfo(environment_blend_mode=blend, layers=layers)
        self._end_empty = xr.FrameEndInfo(environment_blend_mode=blend)

    @property
    def attended(self) -> bool:
        """Whether the headset is on a head, and the input is ours."""
        return self._present and self._state == _STATE.FOCUSED

    @property
    def exiting(self) -> bool:
        return bool(self._state == _STATE.EXITING)

    def poll_events(self) -> None:
        self.end_frame()  # if one was begun and never drawn
        for _ in range(MOST_EVENTS):
            ctypes.memmove(ctypes.byref(self._event), _EVENT_BUFFER, len(_EVENT_BUFFER))
            if self._runtime.call("xrPollEvent", self._runtime.instance, self._event):
                break
            attended = self.attended
            self._hear(self._event)
            self.interruptions += attended and not self.attended
            self._context.restore()

    def begin_frame(self) -> None:
        """Waits until the frame is due. The session must be `running`."""
        self._runtime.call("xrWaitFrame", self._handle, self._wait, self._frame)
        self._context.make_current()
        self._runtime.call("xrBeginFrame", self._handle, self._begin)
        self._context.restore()
        self._in_frame = True

    def track(self) -> tuple[Located | None, dict[str, HandReading]]:
        """The head and hands, as predicted for when the frame will be seen."""
        when = self._frame.predicted_display_time
        head = self.spaces.head(when, self.head.position if self.head else STANDING_EYE)
        if head:
            self.head = Pose(head.position, head.orientation)
        if self.head and self._frame.should_render:
            self.eyes = self.stereo.locate(when, self.head)
        if not (self.controllers.sync() and self.attended):
            return head, {}
        return head, {
            side: self.controllers.read(side, when, self.hands.read(side, when)) for side in SIDES
        }

    def end_frame(self, textures: Sequence[int] = ()) -> None:
        """Show the eyes' OpenGL textures, or nothing. Outside a frame this does nothing."""
        if not self._in_frame:
            return
        drawn, self._in_frame, self.eyes = textures and self.eyes, False, []
        info = self._end_drawn if drawn else self._end_empty
        info.display_time = self._frame.predicted_display_time
        with self.stereo.blitter:
            if drawn:
                self.stereo.fill(textures)
            self._runtime.call("xrEndFrame", self._handle, info)

    def close(self, lost: bool) -> None:
        if not lost:
            with suppress(RuntimeCallError):
                self._wind_down()
        with suppress(RuntimeCallError):
            self.stereo.close()
        self._destroy()

    def _wind_down(self) -> None:
        self.poll_events()
        if not self.running:
            return
        self._runtime.call("xrRequestExitSession", self._handle)
        deadline = time.monotonic() + FAREWELL_SECONDS
        self.poll_events()
        while not self.exiting and time.monotonic() < deadline:
            if self.running:
                self.begin_frame()
            else:
                time.sleep(0.005)
            self.poll_events()

    def _destroy(self) -> None:
        self._context.restore()
        with suppress(RuntimeCallError):
            self._runtime.call("xrDestroySession", self._handle)
        self._context.restore()

    def _hear(self, event: Any) -> None:
        kind = ctypes.c_int.from_buffer(event).value
        if kind == _TYPE.EVENT_DATA_SESSION_STATE_CHANGED:
            self._enter(xr.EventDataSessionStateChanged.from_buffer(event).state)
        elif kind == _TYPE.EVENT_DATA_INSTANCE_LOSS_PENDING:
            raise RuntimeCallError("xrPollEvent", "ERROR_INSTANCE_LOST")
        elif kind == _TYPE.EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
            self.spaces.will_change(xr.EventDataReferenceSpaceChangePending.from_buffer(event))
        elif kind == _TYPE.EVENT_DATA_USER_PRESENCE_CHANGED_EXT:
            self._present = bool(
                xr.EventDataUserPresenceChangedEXT.from_buffer(event).is_user_present
            )

    def _enter(self, state: int) -> None:
        self._state = state
        if state == _STATE.READY:
            self._runtime.call("xrBeginSession", self._handle, xr.SessionBeginInfo(STEREO))
            self.running = True
        elif state == _STATE.FOCUSED:
            self.spaces.read_bounds()  # They may have been redrawn in the runtime's own menu.
        elif state == _STATE.STOPPING:
            self.running = False
            self._runtime.call("xrEndSession", self._handle)
        elif state == _STATE.EXITING:
            self.running = False
        elif state == _STATE.LOSS_PENDING:
            raise RuntimeCallError("xrPollEvent", "SESSION_LOSS_PENDING")
