"""Follows props from picture to picture, looking only where they are likely to be."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from input.body import Part
from input.marker.camera import NEAREST, Camera, Fetch, Floats, Region
from input.marker.detect import Detector, Sighting
from input.marker.layout import CELLS, KNUCKLES, Prop
from input.marker.solve import Chooser, Hint, Seen, candidates, side_of
from input.pose import Vec2

SLACK = 0.6  # sides round the last sighting that are searched first
FASTEST = 8.0  # m/s, a punch: how fast the search widens after that
CHASE = 0.12  # s for which it widens
EAGER = 0.5  # s after a loss for which every picture is searched whole
SWEEP = 0.3  # s between whole searches after that
WRIST_SLACK = 0.04  # m that a skeleton's wrist may be out
WHOLE_WINDOW = 13  # px, to threshold at where a marker's size is unknown

__all__ = ["Hint", "Tracker"]


@dataclass
class _Track:
    prop: Prop
    chooser: Chooser = field(default_factory=Chooser)
    t: float = -math.inf
    corners: Floats = field(default_factory=lambda: np.zeros((0, 2)))
    side: float = 0.0  # px

    def among(self, sightings: Sequence[Sighting]) -> Seen:
        best = {each.id: each for each in sorted(sightings, key=lambda s: side_of(s.corners))}
        return [(face, best[face.id]) for face in self.prop.faces if face.id in best]


class Tracker:
    def __init__(self, props: Sequence[Prop]) -> None:
        self._detector = Detector([face.id for prop in props for face in prop.faces])
        self._tracks = [_Track(prop) for prop in props]
        self._swept = -math.inf
        self.outlines: list[list[Vec2]] = []  # in the last picture, as `Signal` wants them
        self.mirrored: bool | None = None  # what the markers last showed the picture to be

    def track(
        self, t: float, camera: Camera, fetch: Fetch, hints: Mapping[str, Hint] | None = None
    ) -> dict[str, Part]:
        """The pose in the room of each prop that is found. One with a hint is sought only there."""
        hints = hints or {}
        found = {
            track.prop.name: self._near(t, camera, fetch, track, hints.get(track.prop.name))
            for track in self._tracks
        }
        lost = [
            each for each in self._tracks if not (found[each.prop.name] or each.prop.name in hints)
        ]
        if any(t - self._swept >= SWEEP or t - each.t < EAGER for each in lost):
            self._swept = t
            sightings = self._detector.find(fetch, camera.whole, [WHOLE_WINDOW])
            found |= {each.prop.name: each.among(sightings) for each in lost}

        parts, outlines = {}, []
        for track in self._tracks:
            name = track.prop.name
            if not (seen := found[name]):
                continue
            self.mirrored = seen[0][1].mirrored
            seen = [each for each in seen if each[1].mirrored == self.mirrored]
            lens = camera
            if camera.mirrored != self.mirrored:
                lens = replace(camera, mirrored=self.mirrored)
            if part := self.pose(t, lens, seen, track.chooser, hints.get(name)):
                parts[name] = part
                track.t = t
                track.corners = np.concatenate([each.corners for _, each in seen])
                track.side = max(side_of(each.corners) for _, each in seen)
                outlines += [_outline(lens, each) for _, each in seen]
        self.outlines = outlines
        return parts

    def pose(
        self, t: float, camera: Camera, seen: Seen, chooser: Chooser, hint: Hint | None
    ) -> Part | None:
        """The step that another method replaces, to be compared on the same sightings."""
        options = candidates(camera, seen)
        return chooser.choose(t, camera, options, hint) if options else None

    def _near(
        self, t: float, camera: Camera, fetch: Fetch, track: _Track, hint: Hint | None
    ) -> Seen:
        size = track.prop.faces[0].size
        searches = []
        if t - track.t <= CHASE:
            # A cuff's other faces may come into view beside those last seen.
            spare = SLACK if len(track.corners) > 8 or len(track.prop.faces) == 1 else 1 + SLACK
            searches.append((Region.round(track.corners, spare * track.side), track.side))
            if not hint:
                reach = (1 + FASTEST * (t - track.t) / size) * track.side
                searches.append((Region.round(track.corners, reach), track.side))
        if hint:
            pixel, ahead = camera.project(np.array([hint.wrist]))
            if ahead[0] > KNUCKLES + NEAREST:
                scale = camera.focal / (float(ahead[0]) - KNUCKLES)
                reach = (KNUCKLES + size + WRIST_SLACK) * scale
                searches.append((Region.round(pixel, reach), size * scale))
        for region, side in searches:
            window = max(7, int(2 * side / CELLS) | 1)
            sightings = self._detector.find(fetch, region.within(camera.whole), [window])
            if seen := track.among(sightings):
                return seen
        return []


def _outline(camera: Camera, sighting: Sighting) -> list[Vec2]:
    shares = (sighting.corners + 0.5) / (camera.width, camera.height)
    return [(x if camera.mirrored else 1 - x, y) for x, y in shares.tolist()]
