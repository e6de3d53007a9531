"""XR_EXT_hand_tracking, and its extension that tells real joints from a controller's."""

import xr

from tests.xr_runtime.calls import VALID_AND_TRACKED, Handle, chained, implements, require
from tests.xr_runtime.geometry import write_pose
from tests.xr_runtime.hands import RADII, hand_joints
from tests.xr_runtime.session import Session
from tests.xr_runtime.spaces import Space

EXTENSION, DATA_SOURCE = "XR_EXT_hand_tracking", "XR_EXT_hand_tracking_data_source"
UNOBSTRUCTED, CONTROLLER = 1, 2


class HandTracker(Handle):
    side, sources = None, (UNOBSTRUCTED, CONTROLLER)


@implements("xrCreateHandTrackerEXT", Session, EXTENSION)
def create_tracker(session, info, out):
    require(session.headset.hand_tracking, "FEATURE_UNSUPPORTED", "supportsHandTracking is false")
    require(info[0]._hand_joint_set == 0, "VALIDATION_FAILURE", "only the default joints are")
    tracker = HandTracker(session, out)
    tracker.side = xr.HandEXT(info[0]._hand).name.lower()
    wanted = chained(info[0], xr.HandTrackingDataSourceInfoEXT)
    if wanted is not None and DATA_SOURCE in session.instance.extensions:
        tracker.sources = wanted._requested_data_sources[: wanted.requested_data_source_count]


implements("xrDestroyHandTrackerEXT", HandTracker, EXTENSION)(HandTracker.destroy)


@implements("xrLocateHandJointsEXT", HandTracker, EXTENSION)
def locate_joints(tracker, info, out):
    info, out, headset = info[0], out[0], tracker.headset
    whole = out.joint_count == len(RADII) and out._joint_locations
    require(whole, "VALIDATION_FAILURE", f"there is no array of {len(RADII)} joints")
    hand = headset.hand(tracker.side)
    palm = tracker.find(info.base_space, Space).locate(hand.pose, info.time)
    source = UNOBSTRUCTED if hand.shape else CONTROLLER
    seen = hand.tracked and (hand.shape or (headset.controller_joints and hand.connected))
    active = bool(
        palm and seen and source in tracker.sources and tracker.session.state == "FOCUSED"
    )
    joints = [None] * len(RADII)
    if active:
        joints = hand_joints(tracker.side, palm, hand.shape or "fist", hand.closure, hand.size)
    out.is_active = int(active)
    for index, pose in enumerate(joints):
        joint = out._joint_locations[index]
        joint._location_flags, joint.radius = VALID_AND_TRACKED * active, RADII[index] * hand.size
        write_pose(joint.pose, pose)
    state = chained(out, xr.HandTrackingDataSourceStateEXT)
    if state is not None and DATA_SOURCE in tracker.instance.extensions:
        state.is_active, state._data_source = int(active), source
