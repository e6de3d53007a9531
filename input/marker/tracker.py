"""Follows props from picture to picture, looking only where they are likely to be."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from input.body import Part
from input.marker.camera import NEAREST, Camera, Fetch, Floats, Grey, Region, edges
from input.marker.detect import Detector, Sighting
from input.marker.follow import chase, settle
from input.marker.layout import CELLS, KNUCKLES, Prop
from input.marker.solve import Chooser, Hint, Seen, candidates
from input.pose import Vec2

RESTING = 0.3  # cells a picture, below which a marker is first looked for just where it was
REREAD = 0.2  # s after which a resting prop is detected afresh, since another face may show
SLACK = 0.8  # sides round the expected place that are searched next
FASTEST = 8.0  # m/s, a punch: how fast the search widens after that
CHASE = 0.12  # s for which it widens
WRIST_SLACK = 0.04  # m that a skeleton's wrist may be out
WHOLE_WINDOW = 13  # px, to threshold at where a marker's size is unknown

# The whole picture is searched every time for EAGER after a loss, then each SWEEP. After UNWORN
# that drops to each IDLE_SWEEP, except for the first prop. All are seconds.
EAGER, SWEEP, UNWORN, IDLE_SWEEP = 0.5, 0.15, 5.0, 1.0


@dataclass
class _Track:
    prop: Prop
    chooser: Chooser = field(default_factory=Chooser)
    t: float = -math.inf
    read: float = -math.inf  # when the detector last looked
    sightings: Sequence[Sighting] = ()
    speeds: Mapping[int, Floats] = field(default_factory=dict)  # px/s of each face's corners
    side: float = 0.0  # px

    def among(self, sightings: Sequence[Sighting]) -> Seen:
        """Of two copies, as with a reflection, the larger counts."""
        ids = [face.id for face in self.prop.faces]
        mine = [each for each in sightings if each.id in ids]
        mine.sort(key=lambda each: max(edges(each.corners)))
        best = {each.id: each for each in mine if each.mirrored == mine[-1].mirrored}
        return [(face, best[face.id]) for face in self.prop.faces if face.id in best]

    def guesses(self, t: float) -> list[Floats]:
        return [
            each.corners + self.speeds.get(each.id, 0) * (t - self.t) for each in self.sightings
        ]

    def update(self, t: float, seen: Seen) -> None:
        dt = t - self.t
        before = {each.id: each.corners for each in self.sightings if 0 < dt <= CHASE}
        self.t, self.sightings = t, [each for _, each in seen]
        self.speeds = {s.id: (s.corners - before[s.id]) / dt for _, s in seen if s.id in before}
        self.side = max(max(edges(each.corners)) for each in self.sightings)


class Tracker:
    follows = True  # If not, only what the detector reads in each picture counts.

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
        parts, outlines = {}, []
        for track, seen in zip(self._tracks, self.search(t, camera, fetch, hints), strict=True):
            if not seen:
                continue
            name, self.mirrored = track.prop.name, seen[0][1].mirrored
            agreed = camera.mirrored == self.mirrored
            lens = camera if agreed else replace(camera, mirrored=self.mirrored)
            if part := self.pose(t, lens, seen, track.chooser, hints.get(name)):
                parts[name] = part
                outlines += [_outline(lens, each) for _, each in seen]
        self.outlines = outlines
        return parts

    def search(
        self, t: float, camera: Camera, fetch: Fetch, hints: Mapping[str, Hint]
    ) -> list[Seen]:
        """The faces that can be seen of each prop."""
        tracks = self._tracks
        found = [self._near(t, camera, fetch, each, hints.get(each.prop.name)) for each in tracks]
        lost = [i for i, each in enumerate(tracks) if not (found[i] or each.prop.name in hints)]
        if any(t - self._swept >= _sweep(t - tracks[i].t, first=not i) for i in lost):
            self._swept = t
            sightings = self._read(fetch(camera.whole), camera.whole, WHOLE_WINDOW)
            for index in lost:
                found[index] = tracks[index].among(sightings)
        for track, seen in zip(tracks, found, strict=True):
            if seen:
                track.update(t, seen)
        return found

    def pose(
        self, t: float, camera: Camera, seen: Seen, chooser: Chooser, hint: Hint | None
    ) -> Part | None:
        """The step that another method replaces, to be compared on the same sightings."""
        options = candidates(camera, seen)
        return chooser.choose(t, camera, options, hint) if options else None

    def _read(self, picture: Grey, region: Region, window: int) -> list[Sighting]:
        sightings = self._detector.find(picture, region, [window])
        return [each for each in sightings if each.aligned or not self.follows]

    def _near(
        self, t: float, camera: Camera, fetch: Fetch, track: _Track, hint: Hint | None
    ) -> Seen:
        follows = self.follows and t - track.t <= CHASE
        if follows and t - track.read < REREAD and (seen := _resting(t, camera, fetch, track)):
            return seen
        track.read = t
        for wanted, side in _regions(t, camera, track, hint):
            region = wanted.within(camera.whole)
            if not (region.width and region.height):
                continue
            picture = fetch(region)
            sightings = self._read(picture, region, max(7, int(2 * side / CELLS) | 1))
            if follows:
                sightings = _chased(t, picture, region, track, sightings)
            if seen := track.among(sightings):
                return seen
        return []


def _sweep(lost: float, first: bool) -> float:
    return 0.0 if lost < EAGER else SWEEP if first or lost < UNWORN else IDLE_SWEEP


def _resting(t: float, camera: Camera, fetch: Fetch, track: _Track) -> Seen:
    cell = track.side / CELLS
    if any(np.abs(each).max() * (t - track.t) > RESTING * cell for each in track.speeds.values()):
        return []
    guesses = track.guesses(t)
    region = Region.round(np.concatenate(guesses), 2 * cell).within(camera.whole)
    if not (region.width and region.height):
        return []
    picture, sightings = fetch(region), []
    for last, guess in zip(track.sightings, guesses, strict=True):
        if not (sighting := settle(picture, region, last, guess)):
            return []
        sightings.append(sighting)
    return track.among(sightings)


def _chased(
    t: float, picture: Grey, region: Region, track: _Track, read: Sequence[Sighting]
) -> list[Sighting]:
    """What was `read`, and faces that were there last time but are now too blurred."""
    good = {face.id: each for face, each in track.among(read)}
    for last, guess in zip(track.sightings, track.guesses(t), strict=True):
        # Two faces are enough to settle the pose.
        if len(good) < 2 and last.id not in good and (found := chase(picture, region, last, guess)):
            good[last.id] = found
    return list(good.values())


def _regions(
    t: float, camera: Camera, track: _Track, hint: Hint | None
) -> Iterator[tuple[Region, float]]:
    """Where to look, the likeliest first, and the side in pixels to expect there."""
    size = track.prop.faces[0].size
    if t - track.t <= CHASE:
        corners = np.concatenate(track.guesses(t))
        # A cuff's other faces may come into view beside those last seen.
        beside = len(track.sightings) < 3 <= len(track.prop.faces)
        yield Region.round(corners, (SLACK + beside / 2) * track.side), track.side
        if not hint:
            reach = 1 + FASTEST * (t - track.t) / size
            yield Region.round(corners, reach * track.side), track.side
    if hint:
        pixel, ahead = camera.project(np.array([hint.wrist]))
        if ahead[0] > KNUCKLES + NEAREST:
            scale = camera.focal / (float(ahead[0]) - KNUCKLES)
            yield Region.round(pixel, (KNUCKLES + size + WRIST_SLACK) * scale), size * scale


def _outline(camera: Camera, sighting: Sighting) -> list[Vec2]:
    corners = sighting.corners.tolist()
    shares = [((x + 0.5) / camera.width, (y + 0.5) / camera.height) for x, y in corners]
    return shares if camera.mirrored else [(1 - x, y) for x, y in shares]
