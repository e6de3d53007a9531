"""Inertial legs, which are quick and drift, held in place by a seen skeleton, which is neither.

The legs keep the shape and the timing that the inertial sensors give them. Depth only turns and
shifts them as a whole, and lends the rest of the body.
"""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from input.body import Body, Part, Tracking
from input.fusion.drift import ASKEW, Drift
from input.pose import FORWARD, ZERO, Vec3, add, clamp, composed, facing, rotated, sub
from input.skeleton import ROOT, SIDES

LEGS = (ROOT, *(f"{kind}_{side}" for kind in ("hip", "knee", "ankle", "foot") for side in SIDES))
FELT_SECONDS = 0.1  # with no inertial sample, after which depth carries on alone
SEEN_SECONDS = 0.25  # with no skeleton, after which the upper body is lost
HISTORY = 128  # inertial samples, which must outlast a skeleton's latency
MATCH_SECONDS = 0.03  # between a skeleton's moment and the nearest inertial sample
LONGEST_FRAME = 0.1  # s
HANDOVER_SECONDS = 0.5  # in which the gap between the two dies away, when one takes over
WALKING = 0.5  # m/s between the feet
RESTING = 0.1  # the share of the drift of walking that goes on at rest


def _flat(part: Part) -> complex:
    return complex(part.position[0], part.position[1])


class Fuser:
    def __init__(self) -> None:
        self.drift = Drift()
        self.inertial = False  # whether the last sample was built on the inertial sensors
        self._history: deque[tuple[float, Mapping[str, Part]]] = deque(maxlen=HISTORY)
        self._felt = self._seen = self._sent = Body(-math.inf)
        self._felt_at = self._seen_then = self._handed_at = -math.inf
        self._lent: dict[str, Part] = {}
        self._gaps: dict[str, Vec3] = {}
        self._reversals = self._jumps = 0

    @property
    def facing(self) -> complex | None:
        """The way that the waist faces, once depth has borne it out."""
        root = self._sent.seen(ROOT) if self.inertial and self.drift.askew < ASKEW else None
        if not (root and root.orientation):
            return None
        x, y, _ = rotated(FORWARD, root.orientation)
        return complex(x, y) / math.hypot(x, y) if x or y else None

    def feel(self, body: Body) -> list[Body]:
        """Take an inertial sample."""
        legs = {name: part for name in LEGS if (part := body.seen(name))}
        restarted = body.recentred != self._felt.recentred
        self._felt = body
        if not legs:
            self._felt_at = -math.inf
            return [] if self._sees(body.t) else [self._send(body.t, {}, False)]
        if restarted or body.t - self._felt_at > FELT_SECONDS:
            self.drift.unsettle()
            self._history.clear()
            self._jumps += restarted and not self._sees(body.t)
        self._felt_at = body.t
        first = next(iter(legs.values()))
        then = max(part.t for part in legs.values())
        if self._history and (dt := then - self._history[-1][0]) > 0:
            self.drift.advance(dt, _effort(self._history[-1][1], legs, dt), _flat(first))
        if not self._history or then > self._history[-1][0]:
            self._history.append((then, legs))
        turn, parts, sees = facing(self.drift.yaw), {}, self._sees(body.t)
        best = Tracking.TRACKED if sees else Tracking.INFERRED  # Nothing is checking the drift.
        for name, part in body.parts.items():
            if part.state:
                at = self.drift.corrected(_flat(part))
                orientation = part.orientation and composed(turn, part.orientation)
                parts[name] = Part(
                    part.t, (at.real, at.imag, part.position[2]), orientation, min(part.state, best)
                )
        return [self._send(body.t, parts | self._lent if sees else parts, True)]

    def see(self, body: Body, reversals: int = 0) -> list[Body]:
        """Take a skeleton. `reversals` counts the times that its front and back were exchanged."""
        if reversals != self._reversals:
            self._reversals, self.drift.askew = reversals, math.pi
        moved = body.recentred != self._seen.recentred
        self._seen, self._lent = body, {}
        root = body.seen(ROOT)
        if body.t - self._felt_at > FELT_SECONDS:
            self._jumps += moved
            last = self._sent.seen(*LEGS)
            if root and last and root.t <= last.t and self.inertial:
                return []
            return [self._send(body.t, dict(body.parts), False)]
        if root:
            self._correct(body, root.t)
        return []

    def _sees(self, t: float) -> bool:
        return bool(self._seen.parts) and t - self._seen.t <= SEEN_SECONDS

    def _correct(self, body: Body, then: float) -> None:
        """Compare the skeleton with what was felt when it was there, not with what is felt now."""
        history = self._history
        after = bisect_left(history, then, key=lambda row: row[0])
        near = (history[row] for row in (max(after - 1, 0), min(after, len(history) - 1)))
        t, legs = min(near, key=lambda row: abs(row[0] - then))
        shared = [(legs[name], part) for name in legs if (part := body.seen(name))]
        sure = [pair for pair in shared if pair[1].state is Tracking.TRACKED]
        gap = 0j
        if shared and abs(t - then) <= MATCH_SECONDS:
            pairs = [(_flat(felt), _flat(seen)) for felt, seen in sure or shared]
            if sure and then > self._seen_then:
                self.drift.observe(min(then - self._seen_then, LONGEST_FRAME), pairs)
                self._seen_then = then
            felt, seen = shared[0]
            gap = self.drift.corrected(_flat(felt)) - _flat(seen)
        shift = (gap.real, gap.imag, 0.0)
        self._lent = {
            name: Part(part.t, add(part.position, shift), part.orientation, part.state)
            for name, part in body.parts.items()
            if part.state and name not in history[-1][1]
        }

    def _send(self, t: float, parts: dict[str, Part], inertial: bool) -> Body:
        last, t = self._sent, max(t, self._sent.t)
        recentred = self._jumps + self.drift.leaps
        if inertial != self.inertial or recentred != last.recentred:
            # Whoever takes over starts where the other left off.
            before = last.parts if t - last.t <= SEEN_SECONDS and inertial != self.inertial else {}
            self._gaps = {
                name: sub(before[name].position, part.position)
                for name, part in parts.items()
                if name in before
            }
            self.inertial, self._handed_at = inertial, t
        if (left := 1 - (t - self._handed_at) / HANDOVER_SECONDS) > 0:
            parts = {
                name: replace(part, position=add(part.position, self._gaps.get(name, ZERO), left))
                for name, part in parts.items()
            }
        buttons = self._felt.buttons if inertial else frozenset()
        buttons |= self._seen.buttons if self._sees(t) else frozenset()
        self._sent = Body(t, parts, buttons, self._felt.sticks if inertial else {}, recentred)
        return self._sent


def _effort(before: Mapping[str, Part], legs: Mapping[str, Part], dt: float) -> float:
    """From the speed of one foot against the other, which a belt does not change."""
    feet = [f"foot_{side}" for side in SIDES]
    if not all(name in before and name in legs for name in feet):
        return 1.0
    left, right = (_flat(legs[name]) - _flat(before[name]) for name in feet)
    return clamp(abs(left - right) / dt / WALKING, RESTING, 1.0)
