"""What the runtime's functions share: their table, handles, refusals and the two-call idiom."""

import ctypes
import math

import xr

from tests.xr_runtime.geometry import read_pose

FUNCTIONS = {}  # name: the function, the kind of handle that it takes first, and its extension
SYSTEM = 0x5157
VALID_AND_TRACKED = 0xF


class RefusedError(Exception):
    """A failure that a correct app can meet."""

    def __init__(self, result, why=""):
        super().__init__(why)
        self.result = xr.Result[f"ERROR_{result}"]


class ViolationError(RefusedError):
    """The app has broken the specification."""


def require(holds, result, why):
    if not holds:
        raise ViolationError(result, why)


def implements(name, handle=None, extension=None):
    def add(function):
        FUNCTIONS[name] = (function, handle, extension)
        return function

    return add


class Handle:
    def __init__(self, parent, out):
        self.parent, self.runtime = parent, parent.runtime
        self.headset = self.runtime.headset
        self.instance = getattr(parent, "instance", self)
        self.session = getattr(parent, "session", None)
        self.number = out[0] = self.runtime.register(self)

    def children(self, kind=object):
        handles = self.runtime.handles.values()
        return [each for each in handles if each.parent is self and isinstance(each, kind)]

    def destroy(self):
        for child in self.children():
            child.destroy()
        del self.runtime.handles[self.number]

    def find(self, handle, kind):
        found = self.runtime.find(handle, kind)
        ours = found.instance is self.instance and (
            None in (found.session, self.session) or found.session is self.session
        )
        require(ours, "VALIDATION_FAILURE", f"the {kind.__name__} has another parent")
        return found


def address(pointer):
    return pointer if isinstance(pointer, int) else ctypes.cast(pointer, ctypes.c_void_p).value


def chained(structure, kind):
    """The structure of this class in the `next` chain, or None."""
    wanted, at = kind()._type, structure._next
    while at:
        link = kind.from_address(at)
        if link._type == wanted:
            return link
        at = link._next
    return None


def room_for(count, capacity, written):
    """The two-call idiom. How many items to write."""
    written[0] = count
    if 0 < capacity < count:
        raise RefusedError("SIZE_INSUFFICIENT")
    return count if capacity else 0


def fill(items, capacity, written, out):
    for index in range(room_for(len(items), capacity, written)):
        out[index] = items[index]


def fill_text(text, capacity, written, out):
    data = text.encode() + b"\0"
    ctypes.memmove(out, data, room_for(len(data), capacity, written))


def checked_pose(source):
    pose = read_pose(source)
    unit = abs(math.hypot(*pose.orientation) - 1) <= 0.01
    require(unit, "POSE_INVALID", f"{pose.orientation} is not a unit quaternion")
    require(math.isfinite(sum(pose.position)), "POSE_INVALID", "the position is not finite")
    return pose
