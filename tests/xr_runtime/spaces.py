"""Reference spaces, the room's bounds, recentring, and locating spaces and eyes."""

import xr

from tests.xr_runtime.calls import (
    VALID_AND_TRACKED,
    Handle,
    RefusedError,
    checked_pose,
    fill,
    implements,
    require,
    room_for,
)
from tests.xr_runtime.geometry import seen_from, within, write_pose
from tests.xr_runtime.instance import STEREO
from tests.xr_runtime.session import Session, origins_under

RECENTRE_FRAMES = 2.5  # from the event until the change
FURTHEST_TIME = 60_000_000_000  # ns from now; further, and it cannot be of this runtime's clock


class Space(Handle):
    def __init__(self, session, out, origin, offset):
        """`origin` gives the pose in the room at a time, or None."""
        self._origin, self._offset = origin, checked_pose(offset)
        super().__init__(session, out)

    def pose(self, time):
        near = time > 0 and abs(time - self.runtime.time()) < FURTHEST_TIME
        require(near, "TIME_INVALID", f"{time} is not near {self.runtime.time()}")
        origin = self._origin(time)
        return origin and within(origin, self._offset)

    def locate(self, pose, time):
        base = self.pose(time)
        return base and pose and seen_from(base, pose)


def _kinds(session):
    instance = session.instance
    floor = instance.api >= (1, 1) or "XR_EXT_local_floor" in instance.extensions
    return ["VIEW", *(each for each in session.headset.spaces if floor or each != "LOCAL_FLOOR")]


def _kind(session, number):
    name = xr.ReferenceSpaceType(number).name.removesuffix("_EXT")
    if name not in _kinds(session):
        raise RefusedError("REFERENCE_SPACE_UNSUPPORTED")
    return name


def recentre(session, stage):
    old, moved = session.origins[-1][1], origins_under(session.headset.head)
    if stage:
        moved["STAGE"] = moved["LOCAL_FLOOR"]
    when = max(session.predicted, session.runtime.time())
    when += round(RECENTRE_FRAMES * 1e9 / session.headset.rate)
    session.origins.append((when, old | moved))
    for name in (each for each in _kinds(session) if each in moved):
        pose = xr.Posef()
        write_pose(pose, seen_from(old[name], moved[name]))
        session.post(
            xr.EventDataReferenceSpaceChangePending,
            reference_space_type=xr.ReferenceSpaceType[name],
            change_time=when,
            pose_valid=1,
            pose_in_previous_space=pose,
        )


@implements("xrEnumerateReferenceSpaces", Session)
def enumerate_spaces(session, *array):
    fill([xr.ReferenceSpaceType[name].value for name in _kinds(session)], *array)


@implements("xrCreateReferenceSpace", Session)
def create_space(session, info, out):
    name, headset = _kind(session, info[0]._reference_space_type), session.headset

    def origin(time):
        if name == "VIEW":
            return headset.head if headset.head_tracked else None
        return next(poses[name] for since, poses in reversed(session.origins) if since <= time)

    Space(session, out, origin, info[0].pose_in_reference_space)


implements("xrDestroySpace", Space)(Space.destroy)


@implements("xrGetReferenceSpaceBoundsRect", Session)
def get_bounds(session, kind, out):
    bounds = _kind(session, kind) == "STAGE" and session.headset.bounds
    out[0].width, out[0].height = bounds or (0, 0)
    return None if bounds else "SPACE_BOUNDS_UNAVAILABLE"


@implements("xrLocateSpace", Space)
def locate_space(space, base, time, out):
    pose = space.find(base, Space).locate(space.pose(time), time)
    out[0]._location_flags = VALID_AND_TRACKED if pose else 0
    write_pose(out[0].pose, pose)


@implements("xrLocateSpaces", Session)
def locate_spaces(session, info, out):
    info, out = info[0], out[0]
    require(session.instance.api >= (1, 1), "FUNCTION_UNSUPPORTED", "it came with OpenXR 1.1")
    require(info.space_count == out.location_count, "VALIDATION_FAILURE", "the counts differ")
    base = session.find(info.base_space, Space)
    for index in range(info.space_count):
        pose = base.locate(session.find(info._spaces[index], Space).pose(info.time), info.time)
        out._locations[index]._location_flags = VALID_AND_TRACKED if pose else 0
        write_pose(out._locations[index].pose, pose)


@implements("xrLocateViews", Session)
def locate_views(session, info, state, capacity, written, out):
    info, headset = info[0], session.headset
    stereo = info._view_configuration_type == STEREO
    require(stereo, "VIEW_CONFIGURATION_TYPE_UNSUPPORTED", "only stereo is")
    base = session.find(info.space, Space)
    for eye in range(room_for(2, capacity, written)):
        pose = headset.eye_pose(eye) if headset.head_tracked else None
        pose, fov = base.locate(pose, info.display_time), out[eye].fov
        state[0]._view_state_flags = VALID_AND_TRACKED if pose else 0
        write_pose(out[eye].pose, pose)
        fov.angle_left, fov.angle_right, fov.angle_up, fov.angle_down = headset.eye_fov(eye)
