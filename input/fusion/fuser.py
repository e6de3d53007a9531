"""Inertial legs, which are quick and drift, held in place by a seen skeleton, which is neither.

The legs keep the shape and the timing that the inertial sensors give them. Depth only turns and
shifts them as a whole, and lends the rest of the body.
"""

import cmath
import math
from bisect import bisect_left
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from input.body import TIME, Body, Part, Tracking
from input.fusion.drift import ASKEW, Drift
from input.orientation import yawed
from input.pose import FORWARD, ZERO, Vec2, Vec3, add, rotated, sub
from input.skeleton import ROOT, SIDES

LEGS = (ROOT, *(f"{kind}_{side}" for kind in ("hip", "knee", "ankle", "foot") for side in SIDES))
FELT_SECONDS = 0.1  # with no inertial sample, after which depth carries on alone
SEEN_SECONDS = 0.25  # with no skeleton, after which the upper body is lost
TRIAL_SECONDS = 1.0  # for which inertial sensors that come back are lined up before they are used
HISTORY = 128  # inertial samples, which must outlast a skeleton's latency
MATCH_SECONDS = 0.03  # between a skeleton's moment and the nearest inertial sample
LONGEST_FRAME = 0.1  # s
HANDOVER_SECONDS = 0.5  # in which the gap between the two dies away, when one takes over


def _flat(part: Part) -> complex:
    return complex(part.position[0], part.position[1])


class Fuser:
    def __init__(self) -> None:
        self.drift = Drift()
        self.inertial = False  # whether the last sample was built on the inertial sensors
        self._history: deque[tuple[float, Mapping[str, Part]]] = deque(maxlen=HISTORY)
        self._felt = self._seen = self._sent = Body(-math.inf)
        self._felt_at = self._seen_then = self._handed_at = self._trusted_at = -math.inf
        self._lent: dict[str, Part] = {}
        self._apart: dict[str, Vec3] = {}  # felt less seen, in the last skeleton
        self._gaps: dict[str, Vec3] = {}  # the same, at the last handover
        self._reversals = self._jumps = 0
        self._belt = 0j

    @property
    def facing(self) -> complex | None:
        """The way that the waist faces, once depth has borne it out."""
        sure = self.inertial and self._history and self.drift.askew < ASKEW
        root = self._history[-1][1].get(ROOT) if sure else None
        if not (root and root.orientation):
            return None
        x, y, _ = rotated(FORWARD, yawed(root.orientation, self.drift.yaw))
        return complex(x, y) / math.hypot(x, y) if x or y else None

    def carry(self, belt: Vec2) -> Vec2:
        """Take the floor's velocity in the room, and return it in the inertial sensors' axes."""
        if math.isfinite(sum(belt)):
            self._belt = complex(*belt) * cmath.exp(-1j * self.drift.yaw)
        return (self._belt.real, self._belt.imag)

    def feel(self, body: Body) -> list[Body]:
        """Take an inertial sample."""
        legs = {name: part for name in LEGS if (part := body.seen(name))}
        restarted, sees = body.recentred != self._felt.recentred, self._sees(body.t)
        self._felt = body
        if not legs:
            self._felt_at = -math.inf
            return [] if sees else [self._send(body.t, {}, False)]
        if restarted or body.t - self._felt_at > FELT_SECONDS:
            if self._history or sees:  # They may have begun again anywhere, facing any way.
                self.drift = Drift(self.drift)
            self._history.clear()
            self._trusted_at = body.t + TRIAL_SECONDS * sees
            self._jumps += restarted and not sees
        self._felt_at = body.t
        leapt = self._remember(legs)
        if sees and body.t < self._trusted_at:
            return []
        self._jumps += leapt
        parts = self._carried(body.parts, sees)
        return [self._send(body.t, parts | self._lent if sees else parts, True)]

    def see(self, body: Body, reversals: int = 0) -> list[Body]:
        """Take a skeleton. `reversals` counts the times that its front and back were exchanged."""
        if reversals != self._reversals:
            self._reversals, self.drift.askew = reversals, math.pi
        moved = body.recentred != self._seen.recentred
        self._seen, self._lent = body, {}
        root, feeling = body.seen(ROOT), body.t - self._felt_at <= FELT_SECONDS
        if root and feeling:
            self._correct(body, root.t)
        if feeling and body.t >= self._trusted_at:
            return []
        if root and self.inertial and any(root.t <= part.t for part in self._sent.parts.values()):
            return []  # It is older than what was last felt.
        self._jumps += moved
        return [self._send(body.t, dict(body.parts), False)]

    def _sees(self, t: float) -> bool:
        return bool(self._seen.parts) and t - self._seen.t <= SEEN_SECONDS

    def _remember(self, legs: Mapping[str, Part]) -> bool:
        """Whether the correction has leapt."""
        history, then = self._history, max(map(TIME, legs.values()))
        last, before = history[-1] if history else (-math.inf, {})
        if then <= last:
            return False
        history.append((then, legs))
        if (name := next(iter(legs))) not in before:
            return False
        dt, pivot = then - last, _flat(legs[name])
        return self.drift.advance(dt, pivot - _flat(before[name]) - self._belt * dt, pivot)

    def _correct(self, body: Body, then: float) -> None:
        """Compare the skeleton with what was felt when it was there, not with what is felt now."""
        history = self._history
        after = bisect_left(history, then, key=lambda row: row[0])
        near = (history[row] for row in (max(after - 1, 0), min(after, len(history) - 1)))
        t, legs = min(near, key=lambda row: abs(row[0] - then))
        sensed = {name: part for name, part in legs.items() if part.state is Tracking.TRACKED}
        shift, apart = ZERO, {}
        if abs(t - then) <= MATCH_SECONDS:
            pairs = [
                (_flat(felt), _flat(seen))
                for name, felt in (sensed or legs).items()
                if (seen := body.seen(name)) and seen.state is Tracking.TRACKED
            ]
            if pairs and then > self._seen_then:
                self.drift.observe(min(then - self._seen_then, LONGEST_FRAME), pairs)
                self._seen_then = then
            apart = {
                name: sub(felt.position, seen.position)
                for name, felt in self._carried(sensed, True).items()
                if (seen := body.seen(name))
            }
            shift = (*apart.get(ROOT, ZERO)[:2], 0.0)
        # The upper body is set on the felt waist. What is seen outranks what is only guessed.
        self._lent = {
            name: Part(part.t, add(part.position, shift), part.orientation, part.state)
            for name, part in body.parts.items()
            if part.state and name not in sensed
        }
        if apart:
            self._apart = dict.fromkeys(self._lent, shift) | apart

    def _carried(self, parts: Mapping[str, Part], checked: bool) -> dict[str, Part]:
        """Inertial parts in the seen room. While their drift is unchecked they are inferred."""
        corrected, yaw, carried = self.drift.corrected, self.drift.yaw, {}
        for name, part in parts.items():
            if part.state:
                x, y, z = part.position
                at, state = corrected(complex(x, y)), part.state if checked else Tracking.INFERRED
                orientation = part.orientation and yawed(part.orientation, yaw)
                carried[name] = Part(part.t, (at.real, at.imag, z), orientation, state)
        return carried

    def _send(self, t: float, parts: dict[str, Part], inertial: bool) -> Body:
        last, t = self._sent, max(t, self._sent.t)
        if inertial != self.inertial:  # Whoever takes over starts where the other would have been.
            smooth = last.parts and t - self._seen_then < HANDOVER_SECONDS
            self._gaps, self.inertial, self._handed_at = self._apart if smooth else {}, inertial, t
        if self._gaps and (left := 1 - (t - self._handed_at) / HANDOVER_SECONDS) > 0:
            share = -left if inertial else left
            parts = {
                name: replace(part, position=add(part.position, self._gaps.get(name, ZERO), share))
                for name, part in parts.items()
            }
        buttons = self._felt.buttons if inertial else frozenset()
        buttons |= self._seen.buttons if self._sees(t) else frozenset()
        self._sent = Body(t, parts, buttons, self._felt.sticks if inertial else {}, self._jumps)
        return self._sent
