"""Judges a child by an adult's thresholds, by enlarging them first. Causal."""

from dataclasses import replace

from input.body import Body, Part
from input.pose import add, clamp, sub
from input.skeleton import HEAD, ROOT
from input.stature import Stature

# Times the size of someone 1.75 m tall. Thresholds suit anyone from GROWN up as they are.
SMALL, GROWN = 0.75, 0.85
LOWEST_EYE = 0.7  # m, under which a headset is lying somewhere, or knows of no floor


class Proportion:
    def __init__(self) -> None:
        self._stature = Stature()
        self.size = 1.0  # what thresholds are multiplied by: 1 for any adult, and never more

    def observe(self, body: Body) -> float:
        """Only a skeleton is measured."""
        return self._measure(body) if body.seen(ROOT) else self.size

    def observe_headset(self, body: Body, lift: float) -> float:
        """By the height of the eyes, less the `lift` in the settings. So to sit is to be small."""
        head = body.seen(HEAD)
        if head is None or (height := head.position[2] - lift) < LOWEST_EYE:
            return self.size
        return self._measure(Body(body.t, {HEAD: Part(head.t, (0.0, 0.0, height))}))

    def enlarged(self, body: Body) -> Body:
        """At an adult's size, on the same spot of the floor."""
        size, root = self.observe(body), body.seen(ROOT)
        if size == 1 or root is None:
            return body
        spot, gain = (*root.position[:2], 0.0), 1 / size
        parts = {
            name: Part(
                part.t, add(spot, sub(part.position, spot), gain), part.orientation, part.state
            )
            for name, part in body.parts.items()
        }
        return replace(body, parts=parts)

    def _measure(self, body: Body) -> float:
        size = self._stature.observe(body)
        grown = clamp((size - SMALL) / (GROWN - SMALL), 0.0, 1.0)
        self.size = 1.0 if grown == 1 else size + (1 - size) * grown
        return self.size
