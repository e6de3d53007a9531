"""Recognises steps and jumps in two walking fingers, at any sample rate.

A step is one finger going back relative to the other, so closing the hand is not one. Thresholds
are shares of the player's own stroke, which is learnt as they walk and so follows tiring fingers.
"""

import math
from collections import deque
from typing import NamedTuple

from input.fingers import Fingers
from input.pose import clamp

STROKE = math.radians(20)  # of one finger, until the player's own is known
LEAST_STROKE, MOST_STROKE = math.radians(8), math.radians(70)
STEP_SHARE, STEP_LIMITS = 0.5, (math.radians(8), math.radians(14))  # of a stroke, to scissor by
OWN_SHARE = 0.25  # of that, which the stepping finger must itself go back
JUMP_SHARE, JUMP_LIMITS = 0.7, (math.radians(17), math.radians(24))  # that both must go back
JUMP_SECONDS = 0.16  # within this
THIGH_SHARE = 0.62  # of it, which is made at the knuckles; a grasp curls the fingers instead
FIST_SHARE = 0.7  # of a jump's movement, which the other fingers make in a closing fist
PAST_MIDDLE = math.radians(8)  # of a walking stroke, which a jump must reach
LIFT_SHARE, LEAST_LIFT = 0.4, math.radians(11)  # of a stroke: how far ahead lifted fingers are
MEMORY = 4.0  # s after a walk for which its middle is remembered
QUICKEST, SLOWEST = 0.08, 1.0  # s between steps, beyond which they are jitter or no rhythm
RECOVERY = 0.3  # s in which the fingers come back from a jump or a pinch, and nothing counts
CURLED = math.radians(35)  # beyond the thighs, from which a lone stroke is part of a grasp
BRIDGE = 0.25  # s of lost tracking that a walk carries on through
SETTLE = 0.08  # s for which a hand that has been found again is not believed
STIR = math.radians(4.5)  # of scissoring, beyond which the fingers are not at rest
_SMOOTHING = 0.02  # s
_FORGETTING = 0.5  # s over which a slow drift of the fingers is forgotten
_PAUSE, _PROGRESS = 0.1, math.radians(2.5)  # s and rad: a stroke that gains less in it is over
_LEARNING = 0.25  # of the way to each new stroke


class Stroke(NamedTuple):
    t: float
    leg: int | None  # 0 for the index finger, 1 for the middle, and None for both: a jump
    after: float = math.inf  # s since the step before, if the two are a rhythm


class _Moment(NamedTuple):
    t: float
    fore: float  # the index finger
    middle: float
    others: float
    thighs: float

    @property
    def split(self) -> float:
        return self.fore - self.middle


class FingerGait:
    """Causal. The first stroke from rest counts when it ends, since a pinch begins the same way."""

    def __init__(self, stroke: float = STROKE) -> None:
        self.stroke = stroke
        self.stirred_at = -math.inf  # when the fingers last scissored at all
        self.lifted = False  # whether both fingers are ahead of where they have been walking
        self._middle = 0.0  # their mean swing as they walk
        self._centred_at = self._pinched_at = -math.inf
        self._recent: deque[_Moment] = deque()
        self._found_at = self._stepped_at = self._jumped_at = self._crossed_at = -math.inf
        self._stirred_from = 0.0
        self._leg: int | None = None  # that stepped last
        self._starts: list[_Moment] = []  # where each leg's next stroke would have begun
        self._began: _Moment | None = None  # and where the last one did
        self._first: _Moment | None = None  # the furthest yet of a stroke from rest
        self._lost = True

    def forget(self) -> None:
        """Whatever the fingers were doing is not a stroke."""
        self._recent.clear()
        self._stepped_at = -math.inf

    def observe(self, fingers: Fingers | None, pinching: bool = False) -> Stroke | None:
        """None is a lost hand."""
        if fingers is None:
            self._lost = True
            return None
        t, recent = fingers.t, self._recent
        now = _Moment(t, *fingers.swings, fingers.others, sum(fingers.thighs) / 2)
        if recent and t <= recent[-1].t:
            return None
        before = recent[-1] if recent else now
        walking = t - self._stepped_at < SLOWEST
        if not recent or t - before.t > BRIDGE or (self._lost and not walking):
            self._found_at, self._stepped_at, self._stirred_from = t, -math.inf, now.split
            recent.clear()
        elif self._lost:
            recent.clear()
        else:
            share = -math.expm1((before.t - t) / _SMOOTHING)
            now = _Moment(
                t, *(a + (b - a) * share for a, b in zip(before[1:], now[1:], strict=True))
            )
        self._lost = False
        self.lifted = self._beyond_middle(now) < -max(LEAST_LIFT, LIFT_SHARE * self.stroke)
        if t - self._found_at < SETTLE:
            recent.clear()
        recent.append(now)
        while len(recent) > 2 and recent[1].t <= t - JUMP_SECONDS:
            recent.popleft()
        if abs(now.split - self._stirred_from) > STIR:
            self.stirred_at, self._stirred_from = t, now.split
        if t - self._found_at < SETTLE or t - self._jumped_at < RECOVERY:
            self._start_over(now)
        elif self._jumps(now):
            self._jumped_at = self.stirred_at = t
            return Stroke(t, None)
        elif not walking and (pinching or t - self._pinched_at < RECOVERY):
            self._pinched_at = t if pinching else self._pinched_at
            self._start_over(now)
        else:
            return self._step(before, now, walking)
        return None

    def _start_over(self, now: _Moment) -> None:
        self._starts, self._leg, self._began, self._first = [now, now], None, None, None

    def _beyond_middle(self, now: _Moment) -> float:
        """NaN once the last walk is too long ago to go by."""
        lately = now.t - self._centred_at < MEMORY
        return (now.fore + now.middle) / 2 - self._middle if lately else math.nan

    def _jumps(self, now: _Moment) -> bool:
        if self._beyond_middle(now) < PAST_MIDDLE:  # Lifted fingers are being put down.
            return False
        least = clamp(JUMP_SHARE * self.stroke, *JUMP_LIMITS)
        for then in self._recent:
            both = min(now.fore - then.fore, now.middle - then.middle)
            both *= min(1.0, JUMP_SECONDS / (now.t - then.t or 1.0))
            curls = now.thighs - then.thighs < THIGH_SHARE * both
            if both > least and not curls and now.others - then.others < FIST_SHARE * both:
                return True
        return False

    def _step(self, before: _Moment, now: _Moment, walking: bool) -> Stroke | None:
        least = clamp(STEP_SHARE * self.stroke, *STEP_LIMITS)
        if self._began and not (walking or self._first):  # Either finger may set off.
            self._start_over(now)
        for leg, sign in enumerate((1, -1)):
            start = self._starts[leg]
            gone = sign * (now.split - start.split)
            if gone <= 0:
                self._starts[leg] = now
            elif leg != self._leg and gone > least and now.t - self._crossed_at > QUICKEST:
                return self._crossed(leg, before, now, gone, least)
            elif not walking:  # What creeps is not a stroke.
                share = -math.expm1((before.t - now.t) / _FORGETTING)
                moved = (a + (b - a) * share for a, b in zip(start, now, strict=True))
                self._starts[leg] = _Moment(*moved)
        if first := self._first:
            if (now.split - first.split) * (-1 if self._leg else 1) > _PROGRESS:
                self._first = now
            elif now.t - first.t > _PAUSE:
                if (now.fore + now.middle) / 2 - now.thighs < CURLED:
                    return self._count(now, self._leg)
                self._start_over(now)
        return None

    def _crossed(
        self, leg: int, before: _Moment, now: _Moment, gone: float, least: float
    ) -> Stroke | None:
        t, walking = _when(before, now, gone - least), now.t - self._stepped_at < SLOWEST
        start, began, unconfirmed = self._starts[leg], self._began, self._first
        own = now[1 + leg] - start[1 + leg]
        if unconfirmed:  # It is over, and this one will count in the next sample.
            return self._count(now, self._leg)
        other = now[2 - leg] - min(each[2 - leg] for each in self._recent)
        if other > least / 2 and now[2 - leg] > before[2 - leg]:  # A jump may be beginning.
            return None
        if own < OWN_SHARE * least:  # So far only the other finger has moved, and that forward.
            self._leg = None
            return None
        self._crossed_at = t
        if began and walking:
            stroke = clamp(abs(start.split - began.split) / 2, LEAST_STROKE, MOST_STROKE)
            self.stroke += (stroke - self.stroke) * _LEARNING
        self._leg, self._began, self._starts = leg, start, [now, now]
        if not walking:
            self._first = now
            return None
        self._centre(now)
        after, self._stepped_at = t - self._stepped_at, t
        return Stroke(t, leg, after)

    def _count(self, now: _Moment, leg: int | None) -> Stroke:
        self._first, self._stepped_at = None, max(self._crossed_at, now.t - SLOWEST / 2)
        self._centre(now)
        return Stroke(now.t, leg)

    def _centre(self, now: _Moment) -> None:
        """Fingers that are being lifted may take a last step, which must not move it far."""
        off = self._beyond_middle(now)
        if math.isnan(off):
            self._middle = (now.fore + now.middle) / 2
        else:
            self._middle += clamp(off, -PAST_MIDDLE, 2 * PAST_MIDDLE) * _LEARNING
        self._centred_at = now.t


def _when(before: _Moment, now: _Moment, beyond: float) -> float:
    """The time between two samples at which a threshold was crossed."""
    return now.t - (now.t - before.t) * min(1.0, beyond / (abs(now.split - before.split) or 1.0))
