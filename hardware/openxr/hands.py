"""The 26 joints of each hand, through XR_EXT_hand_tracking."""

import struct
from typing import Any

import xr

from hardware.openxr.reading import LOST, Located
from hardware.openxr.runtime import HAND_SOURCE, Runtime, chained, optional
from hardware.openxr.spaces import Spaces

# Of an array of XrHandJointLocationEXT: all the flags, and each pose.
_FLAGS, _POSE = struct.Struct("Q32x" * xr.HAND_JOINT_COUNT_EXT), struct.Struct("8x7f4x")


class Hands:
    def __init__(self, runtime: Runtime, session: Any, spaces: Spaces) -> None:
        self._runtime, self._room = runtime, spaces.room
        self.trackers: dict[str, Any] = {}
        # Where it can be asked, the runtime is not to make up joints from a controller.
        bare = xr.HandTrackingDataSourceInfoEXT(
            requested_data_sources=[int(xr.HandTrackingDataSourceEXT.UNOBSTRUCTED)]
        )
        sides = {"left": xr.HandEXT.LEFT, "right": xr.HandEXT.RIGHT} if runtime.tracks_hands else {}
        for side, hand in sides.items():
            info = xr.HandTrackerCreateInfoEXT(hand, xr.HandJointSetEXT.DEFAULT)
            if HAND_SOURCE in runtime.extensions:
                chained(info, bare)
            with optional():
                self.trackers[side] = runtime.made(
                    "xrCreateHandTrackerEXT", xr.HandTrackerEXT, session, info
                )
        self._asking = xr.HandJointsLocateInfoEXT(spaces.base)
        self._joints = (xr.HandJointLocationEXT * xr.HAND_JOINT_COUNT_EXT)()
        self._answer = xr.HandJointLocationsEXT(joint_locations=self._joints)

    def read(self, side: str, time: int) -> list[Located]:
        if side not in self.trackers:
            return []
        self._asking.time = time
        self._runtime.call("xrLocateHandJointsEXT", self.trackers[side], self._asking, self._answer)
        if not self._answer.is_active:
            return []
        flags, poses = _FLAGS.unpack(self._joints), _POSE.iter_unpack(self._joints)
        joints = [each or LOST for each in map(self._room.locate, flags, poses)]
        return joints if any(joint.state for joint in joints) else []
