"""A nearest-neighbour classifier that does without any feature that an input cannot sense."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

Example = Sequence[float]
Examples = Mapping[str, Sequence[Example]]  # by label


@dataclass(frozen=True, slots=True)
class Classifier:
    scales: Sequence[float]  # the difference in each feature that counts as a distance of 1
    examples: Examples
    furthest: float = math.inf  # from every example, beyond which there is no answer

    def distance(self, a: Example, b: Example) -> float:
        total = 0.0
        for one, other, scale in zip(a, b, self.scales, strict=True):
            gap = (one - other) / scale
            total += 0.0 if math.isnan(gap) else gap * gap
        return math.sqrt(total)

    def label(self, features: Example) -> str | None:
        best, found = self.furthest, None
        for label, examples in self.examples.items():
            for example in examples:
                if (distance := self.distance(features, example)) < best:
                    best, found = distance, label
        return found

    def taught(self, own: Examples) -> "Classifier":
        """With a player's own examples, and without those of ours that theirs contradict."""
        theirs = replace(self, examples=own)
        examples = {
            label: [
                *own.get(label, ()),
                *(each for each in ours if label not in own or theirs.label(each) == label),
            ]
            for label, ours in self.examples.items()
        }
        return replace(self, examples=examples)
