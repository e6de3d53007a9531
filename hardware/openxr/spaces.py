"""The floor-level space that everything is located in, and the recentring of the room in it."""

import ctypes
import struct
from typing import Any

import xr

from hardware.openxr.reading import Located
from hardware.openxr.room import Room
from hardware.openxr.runtime import LOCAL_FLOOR, Runtime, optional
from input.pose import Vec3

_KIND = xr.ReferenceSpaceType
_LOCATION = struct.Struct("16xQ7f")  # XrSpaceLocation


class Spaces:
    def __init__(self, runtime: Runtime, session: Any, room: Room) -> None:
        self._runtime, self._session, self.room = runtime, session, room
        offered = runtime.listed("xrEnumerateReferenceSpaces", ctypes.c_int, session)
        floors = [_KIND.STAGE, *([_KIND.LOCAL_FLOOR] if LOCAL_FLOOR in runtime.extensions else [])]
        self._kind, self.base = _KIND.LOCAL, None
        for kind in floors:
            if kind in offered and not self.base:
                with optional():
                    self.base, self._kind = self._reference(kind), kind
        self.base = self.base or self._reference(_KIND.LOCAL)
        self._view = self._reference(_KIND.VIEW)
        self._location = xr.SpaceLocation()
        self._changes: dict[int, int] = {}  # when each kind of space is to move
        self._floor_unknown = self._kind == _KIND.LOCAL
        self._recentring = False
        self.read_bounds()

    def locate(self, space: Any, time: int, held: Vec3 | None = None) -> Located | None:
        self._runtime.call("xrLocateSpace", space, self.base, time, self._location)
        values = _LOCATION.unpack_from(self._location)
        return self.room.locate(values[0], values[1:], held)

    def head(self, time: int, held: Vec3) -> Located | None:
        """Comes first in a frame, since this is when the room's origin moves."""
        if self._changes:
            self._follow_runtime(time)
        if (self._recentring or self._floor_unknown) and (head := self.locate(self._view, time)):
            if self._recentring:
                self.room.recentre(head)
            if self._kind == _KIND.LOCAL:
                self.room.guess_floor(head)
            self._recentring = self._floor_unknown = False
        return self.locate(self._view, time, held)

    def recentre(self) -> None:
        """At the next frame in which the head is found."""
        self._recentring = True

    def will_change(self, event: Any) -> None:
        self._changes[int(event.reference_space_type)] = event.change_time

    def read_bounds(self) -> None:
        size = xr.Extent2Df()
        known = False
        if self._kind == _KIND.STAGE:
            with optional():
                function = "xrGetReferenceSpaceBoundsRect"
                known = not self._runtime.call(function, self._session, _KIND.STAGE, size)
        self.room.bound((size.width, size.height) if known else None)

    def _follow_runtime(self, time: int) -> None:
        due = {kind for kind, when in self._changes.items() if when <= time}
        self._changes = {kind: when for kind, when in self._changes.items() if kind not in due}
        if self._kind in due:
            self.room.reset()
            self.read_bounds()
            self._floor_unknown = self._kind == _KIND.LOCAL
        elif _KIND.LOCAL in due:  # The headset's own recentring button leaves the stage alone.
            self._recentring = True

    def _reference(self, kind: int) -> Any:
        info = xr.ReferenceSpaceCreateInfo(kind, xr.Posef())
        return self._runtime.made("xrCreateReferenceSpace", xr.Space, self._session, info)
