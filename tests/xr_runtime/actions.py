"""Action sets, suggested bindings, syncing, action spaces and haptics."""

import ctypes
import math
import re

import xr

from tests.xr_runtime.calls import Handle, implements, require
from tests.xr_runtime.geometry import within
from tests.xr_runtime.headset import GRIP, Pulse
from tests.xr_runtime.instance import NAME, Instance
from tests.xr_runtime.profiles import PROFILES, source
from tests.xr_runtime.session import Session
from tests.xr_runtime.spaces import Space

HANDS = {"/user/hand/left": "left", "/user/hand/right": "right"}
USERS = (*HANDS, "/user/head", "/user/gamepad")
PRESSED = 0.7  # of a trigger's travel, when it is bound to a boolean action
_ATTACHED, _NOT_ATTACHED = "ACTIONSETS_ALREADY_ATTACHED", "ACTIONSET_NOT_ATTACHED"


class Named(Handle):
    def __init__(self, parent, out, name, label):
        self.name, self.label = name.decode(), label.decode()
        require(self.name, "NAME_INVALID", "the name is empty")
        require(re.fullmatch(NAME, self.name), "PATH_FORMAT_INVALID", repr(self.name))
        require(self.label, "LOCALIZED_NAME_INVALID", f"{self.name} has none")
        for other in parent.children(type(self)):
            require(other.name != self.name, "NAME_DUPLICATED", self.name)
            require(other.label != self.label, "LOCALIZED_NAME_DUPLICATED", self.label)
        super().__init__(parent, out)


class ActionSet(Named):
    attached = False


class Action(Named):
    kind, users = None, ()


@implements("xrCreateActionSet", Instance)
def create_set(instance, info, out):
    ActionSet(instance, out, info[0].action_set_name, info[0].localized_action_set_name)


@implements("xrCreateAction", ActionSet)
def create_action(parent, info, out):
    info = info[0]
    require(not parent.attached, _ATTACHED, parent.name)
    users = [
        parent.instance.text(each) for each in info._subaction_paths[: info.count_subaction_paths]
    ]
    sound = set(users) <= set(USERS) and len(set(users)) == len(users)
    require(sound, "PATH_UNSUPPORTED", f"the subaction paths are {users}")
    action = Action(parent, out, info.action_name, info.localized_action_name)
    action.kind, action.users = xr.ActionType(info._action_type).name, users


implements("xrDestroyActionSet", ActionSet)(ActionSet.destroy)
implements("xrDestroyAction", Action)(Action.destroy)


@implements("xrSuggestInteractionProfileBindings", Instance)
def suggest(instance, info):
    info, path = info[0], instance.text(info[0].interaction_profile)
    name = next((name for name, each in PROFILES.items() if each.path == path), None)
    require(name, "PATH_UNSUPPORTED", f"this runtime does not know {path}")
    profile = PROFILES[name]
    enabled = profile.extension in (None, *instance.extensions)
    require(enabled, "PATH_UNSUPPORTED", f"{path} needs {profile.extension}")
    require(info.count_suggested_bindings, "VALIDATION_FAILURE", "there are no bindings")
    bindings = []
    for binding in info._suggested_bindings[: info.count_suggested_bindings]:
        action, text = instance.find(binding.action, Action), instance.text(binding.binding)
        require(not action.parent.attached, _ATTACHED, action.parent.name)
        found = source(profile, text, action.kind)
        require(found, "PATH_UNSUPPORTED", f"{path} has no {text} for a {action.kind}")
        bindings.append((action, *found))
    instance.suggested[name] = bindings


@implements("xrAttachSessionActionSets", Session)
def attach(session, info):
    require(session.attached is None, _ATTACHED, "a session attaches once")
    sets = info[0]._action_sets[: info[0].count_action_sets]
    session.attached = [session.find(each, ActionSet) for each in sets]
    for each in session.attached:
        each.attached = True


@implements("xrGetCurrentInteractionProfile", Session)
def get_profile(session, user, out):
    require(session.attached, _NOT_ATTACHED, "none is")
    user = session.instance.text(user)
    require(user in USERS, "PATH_UNSUPPORTED", user)
    name = session.profiles.get(HANDS.get(user))
    out[0].interaction_profile = session.instance.path(PROFILES[name].path) if name else 0


def _profile(session, side):
    """A controller for which the app suggested nothing does nothing: no bindings are guessed."""
    headset, hand = session.headset, session.headset.hand(side)
    bare = hand.tracked and headset.bare_profile
    name = bare if hand.shape else hand.connected and headset.profile
    return name if name in session.instance.suggested else None


@implements("xrSyncActions", Session)
def sync(session, info):
    active = []
    for each in info[0]._active_action_sets[: info[0].count_active_action_sets]:
        chosen = session.find(each.action_set, ActionSet)
        require(chosen in (session.attached or ()), _NOT_ATTACHED, chosen.name)
        user = each.subaction_path and session.instance.text(each.subaction_path)
        active += [(chosen, side) for path, side in HANDS.items() if user in (0, path)]
    before, session.values, session.synced = session.values, {}, {}
    if session.state != "FOCUSED":
        return "SESSION_NOT_FOCUSED"
    profiles = {side: _profile(session, side) for side in HANDS.values()}
    if profiles != session.profiles:
        session.profiles = profiles
        session.post(xr.EventDataInteractionProfileChanged)
    for hand, profile in profiles.items():
        for action, side, name, component in session.instance.suggested.get(profile, ()):
            if side == hand and (action.parent, side) in active:
                _read(session, action, side, name, component)
    now = session.runtime.time()
    for key, value in session.values.items():
        changed = before.get(key, value) != value
        session.changes[key] = (changed, now if changed else session.changes.get(key, (0, now))[1])
    return None


def _read(session, action, side, name, component):
    """Of several sources, the one that is furthest from rest wins."""
    session.synced.setdefault(action, []).append((side, name))
    value = session.headset.hand(side).read(name, component)
    if action.kind == "BOOLEAN_INPUT":
        value = int(value > PRESSED)
    for key in ((action, side), (action, None)):
        session.values[key] = max(
            session.values.get(key, value),
            value,
            key=lambda each: math.hypot(*each) if isinstance(each, tuple) else abs(each),
        )


def _action(session, info, kind, attached=True):
    """The action and the side that a structure names."""
    action = session.find(info.action, Action)
    require(action.kind == kind, "ACTION_TYPE_MISMATCH", f"{action.name} is a {action.kind}")
    there = action.parent in (session.attached or ())
    require(there or not attached, _NOT_ATTACHED, action.parent.name)
    if not info.subaction_path:
        return action, None
    user = session.instance.text(info.subaction_path)
    require(user in action.users, "PATH_UNSUPPORTED", f"{action.name} was not made for {user}")
    return action, HANDS.get(user, user)


def _sources(session, action, side):
    return [each for each in session.synced.get(action, ()) if side in (None, each[0])]


def _state_getter(kind):
    def get_state(session, info, out):
        key, out = _action(session, info[0], kind), out[0]
        out.is_active = active = int(key in session.values)
        if kind == "POSE_INPUT":
            return
        changed, out.last_change_time = session.changes[key] if active else (0, 0)
        out.changed_since_last_sync = int(changed)
        if kind == "VECTOR2F_INPUT":
            out.current_state.x, out.current_state.y = session.values.get(key, (0, 0))
        else:
            out.current_state = session.values.get(key, 0)

    return get_state


for _kind in ("Boolean", "Float", "Vector2f", "Pose"):
    implements(f"xrGetActionState{_kind}", Session)(_state_getter(f"{_kind.upper()}_INPUT"))


@implements("xrCreateActionSpace", Session)
def create_space(session, info, out):
    action, wanted = _action(session, info[0], "POSE_INPUT", attached=False)

    def origin(time):
        for side, name in _sources(session, action, wanted):
            hand = session.headset.hand(side)
            if hand.tracked and session.state == "FOCUSED":
                return within(hand.pose, GRIP) if name == "grip" else hand.pose
        return None

    Space(session, out, origin, info[0].pose_in_action_space)


@implements("xrApplyHapticFeedback", Session)
def vibrate(session, info, header):
    action, wanted = _action(session, info[0], "VIBRATION_OUTPUT")
    pulse = ctypes.cast(header, ctypes.POINTER(xr.HapticVibration))[0]
    sound = 0 <= pulse.amplitude <= 1 and pulse.frequency >= 0 and pulse.duration >= -1
    require(sound, "VALIDATION_FAILURE", pulse)
    if session.state != "FOCUSED":
        return "SESSION_NOT_FOCUSED"
    for side, _ in _sources(session, action, wanted):
        session.headset.haptics.append(Pulse(side, pulse.amplitude, pulse.duration / 1e9))
    return None


@implements("xrStopHapticFeedback", Session)
def stop_vibrating(session, info):
    _action(session, info[0], "VIBRATION_OUTPUT")
    return None if session.state == "FOCUSED" else "SESSION_NOT_FOCUSED"
