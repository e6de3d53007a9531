"""Reads the controllers through OpenXR's actions, and makes them vibrate."""

import ctypes
from collections.abc import Sequence
from typing import Any

import xr

from hardware.openxr.bindings import (
    ANALOGUE,
    AXES,
    HAPTIC,
    LABELS,
    POSES,
    PROFILES,
    SWITCHES,
    actions_beside,
)
from hardware.openxr.reading import HandReading, Located
from hardware.openxr.runtime import Runtime, optional
from hardware.openxr.spaces import Spaces
from input.pose import Vec2, clamp
from input.skeleton import SIDES
from input.source import Haptic

LONGEST_PULSE = 5.0  # s

_TYPES = {
    **dict.fromkeys(POSES, xr.ActionType.POSE_INPUT),
    **dict.fromkeys(AXES, xr.ActionType.VECTOR2F_INPUT),
    **dict.fromkeys(ANALOGUE, xr.ActionType.FLOAT_INPUT),
    **dict.fromkeys(SWITCHES, xr.ActionType.BOOLEAN_INPUT),
    HAPTIC: xr.ActionType.VIBRATION_OUTPUT,
}


class Controllers:
    def __init__(self, runtime: Runtime, session: Any, spaces: Spaces) -> None:
        self._runtime, self._session, self._spaces = runtime, session, spaces
        self._hands = {side: runtime.path(f"/user/hand/{side}") for side in SIDES}
        info = xr.ActionSetCreateInfo("play", "Play")
        play = runtime.made("xrCreateActionSet", xr.ActionSet, runtime.instance, info)
        self._actions = {name: self._action(play, name) for name in _TYPES}
        for profile in PROFILES:
            with optional():
                self._suggest(profile)
        self._posed = {
            (side, name): runtime.made(
                "xrCreateActionSpace",
                xr.Space,
                session,
                xr.ActionSpaceCreateInfo(self._actions[name], hand, xr.Posef()),
            )
            for side, hand in self._hands.items()
            for name in POSES
        }
        attached = xr.SessionActionSetsAttachInfo(action_sets=[play])
        runtime.call("xrAttachSessionActionSets", session, attached)
        self._sync = xr.ActionsSyncInfo(active_action_sets=[xr.ActiveActionSet(play, 0)])
        self._asking = {
            side: {name: xr.ActionStateGetInfo(each, hand) for name, each in self._actions.items()}
            for side, hand in self._hands.items()
        }
        self._pose, self._axes = xr.ActionStatePose(), xr.ActionStateVector2f()
        amount, switch = xr.ActionStateFloat(), xr.ActionStateBoolean()
        every = [(name, "xrGetActionStateFloat", amount) for name in ANALOGUE]
        every += [(name, "xrGetActionStateBoolean", switch) for name in SWITCHES]
        # What is worth asking of a controller with a stick, with a pad, and with neither.
        self._questions = {
            axes: [each for each in every if each[0] in actions_beside(axes)]
            for axes in (*AXES, "grip")
        }

    def sync(self) -> bool:
        """False if the input is another application's."""
        return not self._runtime.call("xrSyncActions", self._session, self._sync)

    def read(self, side: str, time: int, joints: Sequence[Located]) -> HandReading:
        call, session, asking = self._runtime.call, self._session, self._asking[side]
        grip = self._locate(side, "grip", time)
        stick = self._read_axes(asking["stick"])
        pad = None if stick else self._read_axes(asking["pad"])
        if joints and (hand := HandReading(grip, None, stick, pad, {}, joints)).bare:
            return hand
        controls = {}
        for name, function, state in self._questions[
            "stick" if stick else "pad" if pad else "grip"
        ]:
            call(function, session, asking[name], state)
            if state.is_active:
                controls[name] = float(state.current_state)
        return HandReading(grip, self._locate(side, "aim", time), stick, pad, controls, joints)

    def vibrate(self, haptic: Haptic) -> None:
        if not (haptic.strength > 0 and haptic.seconds > 0):
            return
        pulse = xr.HapticVibration(
            duration=max(1, round(min(haptic.seconds, LONGEST_PULSE) * 1e9)),
            frequency=xr.FREQUENCY_UNSPECIFIED,
            amplitude=clamp(haptic.strength, 0.0, 1.0),
        )
        header = ctypes.cast(ctypes.pointer(pulse), ctypes.POINTER(xr.HapticBaseHeader))
        for side in [haptic.side] if haptic.side else SIDES:
            info = xr.HapticActionInfo(self._actions[HAPTIC], self._hands[side])
            with optional():
                self._runtime.call("xrApplyHapticFeedback", self._session, info, header)

    def _locate(self, side: str, name: str, time: int) -> Located | None:
        self._runtime.call(
            "xrGetActionStatePose", self._session, self._asking[side][name], self._pose
        )
        return self._spaces.locate(self._posed[side, name], time) if self._pose.is_active else None

    def _read_axes(self, asking: Any) -> Vec2 | None:
        self._runtime.call("xrGetActionStateVector2f", self._session, asking, self._axes)
        if not self._axes.is_active:
            return None
        state = self._axes.current_state
        return (state.x, state.y)

    def _action(self, action_set: Any, name: str) -> Any:
        info = xr.ActionCreateInfo(
            action_name=name,
            action_type=_TYPES[name],
            subaction_paths=list(self._hands.values()),
            localized_action_name=LABELS[name],
        )
        return self._runtime.made("xrCreateAction", xr.Action, action_set, info)

    def _suggest(self, profile: str) -> None:
        path = self._runtime.path
        bindings = [
            xr.ActionSuggestedBinding(self._actions[name], path(f"/user/hand/{side}/{where}"))
            for side, places in zip(SIDES, PROFILES[profile], strict=True)
            for name, where in places.items()
        ]
        info = xr.InteractionProfileSuggestedBinding(
            path(f"/interaction_profiles/{profile}"), suggested_bindings=bindings
        )
        self._runtime.call("xrSuggestInteractionProfileBindings", self._runtime.instance, info)
