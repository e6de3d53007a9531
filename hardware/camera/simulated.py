"""A camera that draws the performer's props, with a real one's faults, only where it is asked to.

Light is summed linearly and then gamma-encoded, the lens distorts, and a cuff is never folded
quite true. The tracker is told none of this.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hardware.camera import backdrop
from input.marker.camera import NEAREST, Camera, Fetch, Floats, Grey, Region
from input.marker.layout import BROW, CELLS, FOLD, KNUCKLES, PANEL, Prop, cuff, pattern
from input.marker.opencv import require_opencv
from input.orientation import matrix
from input.pose import Pose, add, rotated
from input.skeleton import HEAD

PAPER, INK = 0.8, 0.04  # shares of the light that come back
LAMP = np.array([0.3, -0.5, 0.81])  # toward it: above the player, and behind
AMBIENT = 0.55
PENUMBRA = 0.015  # m
SHADOW_SPACING = 0.45  # m between the shadows that lie across the room
PIXEL_BLUR = 0.45  # px of the blur that is applied to the pattern, against aliasing
LONGEST_SMEAR = 120.0  # px
MOST_INSTANTS = 4  # drawn within one exposure, for a prop that turns or nears
LONGEST_GAP = 0.1  # s between pictures, beyond which motion is unknown

_TEXELS = 12  # a cell
_SPARE = 64  # px by which the grain is larger than the picture, so that it can be shifted


@dataclass(frozen=True, slots=True)
class Optics:
    blur: float = 0.7  # px, a standard deviation
    noise: float = 3.0  # grey levels
    exposure: float = 1 / 100  # s
    shadow: float = 0.5  # the share of the light that one takes
    distortion: float = -0.02  # the first radial coefficient
    fold_error: float = math.radians(4)


class _Placed(NamedTuple):
    prop: Prop
    rotation: Floats
    position: Floats
    pixels: Floats  # each panel's corners
    smear: Floats  # how far each of those moves during the exposure
    distance: float


def worn(joints: Mapping[str, Pose], prop: Prop) -> Pose:
    """Where a prop truly is."""
    if prop.name == HEAD:
        head = joints[HEAD]
        return Pose(add(head.position, rotated(BROW, head.orientation)), head.orientation)
    fist, wrist = joints[f"hand_{prop.name}"].orientation, joints[f"wrist_{prop.name}"].position
    return Pose(add(wrist, rotated((0.0, KNUCKLES, 0.0), fist)), fist)


class SimulatedCamera:
    def __init__(self, camera: Camera, seed: int = 0, optics: Optics | None = None) -> None:
        require_opencv()
        self.camera, self.optics = camera, optics or Optics()
        self.room = backdrop.room(camera.width, camera.height, seed)
        self._grain = _grain(camera.width, camera.height, self.optics.noise)
        self._random = np.random.default_rng(seed)
        self._fold = FOLD + self.optics.fold_error * (1 if seed % 2 else -1)
        self._last: dict[Prop, Floats] = {}
        self._t = -math.inf

    def expose(self, t: float, joints: Mapping[str, Pose], props: Sequence[Prop]) -> Fetch:
        """The picture whose exposure is centred on `t`. Any one thread may fetch from it later."""
        placed = []
        for prop in props:
            pose = worn(joints, prop)
            rotation, position = matrix(pose.orientation), np.array(pose.position)
            made, panels = _as_made(prop, self._fold)
            pixels, ahead = self.camera.project(panels @ rotation.T + position)
            slopes = self.camera.slopes(pixels)
            spread = (slopes**2).sum(-1, keepdims=True)
            if ahead.min() < 2 * NEAREST or spread.max() > 4:
                continue
            pixels = pixels + (pixels - self.camera.centre) * spread * self.optics.distortion
            before = self._last.get(made, pixels) if 0 < t - self._t < LONGEST_GAP else pixels
            smear = (pixels - before) * (self.optics.exposure / max(t - self._t, 1e-3))
            smear = smear.clip(-LONGEST_SMEAR, LONGEST_SMEAR)
            placed.append(_Placed(made, rotation, position, pixels, smear, float(ahead.mean())))
        self._t, self._last = t, {each.prop: each.pixels for each in placed}
        placed.sort(key=lambda each: -each.distance)
        x, y = self._random.integers(_SPARE, size=2)
        return _Picture(self, dict(joints), placed, self._grain[y:, x:]).fetch


class _Picture:
    def __init__(
        self,
        rig: SimulatedCamera,
        joints: Mapping[str, Pose],
        placed: Sequence[_Placed],
        grain: NDArray[np.int8],
    ) -> None:
        self._rig, self._joints, self._grain = rig, joints, grain
        self._props = [_Patch(rig, each) for each in placed]

    @cached_property
    def _person(self) -> list[backdrop.Limb]:
        return backdrop.limbs(self._rig.camera, self._joints)

    def fetch(self, region: Region) -> Grey:
        import cv2

        picture = self._rig.room[region.slices()].copy()
        backdrop.draw(picture, region, self._person)
        for patch in self._props:
            both = patch.region.within(region)
            if both.width and both.height:
                layers = patch.layers[both.slices(*patch.region[:2])]
                behind = picture[both.slices(*region[:2])]
                light = np.square(behind, dtype=np.float32) * (1 - layers[..., 1]) + layers[..., 0]
                behind[:] = cv2.convertScaleAbs(np.sqrt(np.abs(light)))
        return np.asarray(cv2.add(picture, self._grain[region.slices()], dtype=cv2.CV_8U))


class _Patch:
    """One prop's part of a picture."""

    def __init__(self, rig: SimulatedCamera, placed: _Placed) -> None:
        self._rig, self._placed = rig, placed
        margin = 3 * rig.optics.blur + 1 + float(np.abs(placed.smear).max()) / 2
        region = Region.round(placed.pixels.reshape(-1, 2), margin)
        self.region = region.within(rig.camera.whole)

    @cached_property
    def layers(self) -> Floats:
        """Light in grey levels squared, and cover from 0 to 1."""
        import cv2

        placed, optics = self._placed, self._rig.optics
        drift = placed.smear.mean((0, 1))
        turning = placed.smear - drift
        count = min(MOST_INSTANTS, 1 + int(np.abs(turning).max()))
        pixels = placed.pixels - self.region[:2]
        layers = self._instant(pixels + turning * (0.5 / count - 0.5))
        for index in range(1, count):
            layers += self._instant(pixels + turning * ((index + 0.5) / count - 0.5))
        layers[..., 0] *= self._light() * 255**2
        lens = math.sqrt(max(optics.blur**2 - PIXEL_BLUR**2, 0.01))
        if math.hypot(*drift) > 0.5:
            layers = np.asarray(cv2.filter2D(layers, -1, _streak(drift)))
        return np.asarray(cv2.GaussianBlur(layers, (0, 0), lens)) / count

    def _instant(self, pixels: Floats) -> Floats:
        import cv2

        placed = self._placed
        layers = np.zeros((self.region.height, self.region.width, 2), np.float32)
        toward = (self._rig.camera.position - placed.position) @ placed.rotation
        lamp = LAMP @ placed.rotation
        faces = [
            (float((toward - face.centre) @ face.rotation[:, 1]), face, corners)
            for face, corners in zip(placed.prop.faces, pixels, strict=True)
        ]
        for facing, face, corners in faces:
            if facing < 0.05 * placed.distance:
                continue  # Turned away, or seen edge-on.
            (ax, ay), (bx, by), _, (dx, dy) = corners.tolist()
            spans = math.hypot(bx - ax, by - ay), math.hypot(dx - ax, dy - ay)
            blurs = (round(4 * math.log2(PIXEL_BLUR * (CELLS + 2) / max(s, 4))) for s in spans)
            texture, outline = _texture(face.id, *blurs)
            box = Region.round(corners, 1.5).within(Region(0, 0, *layers.shape[1::-1]))
            if not (box.width and box.height):
                continue
            warp = cv2.getPerspectiveTransform(outline, (corners - box[:2]).astype(np.float32))
            panel: Floats = cv2.warpPerspective(texture, warp, (box.width, box.height))
            lit = AMBIENT + (1 - AMBIENT) * (1 + float(lamp @ face.rotation[:, 1])) / 2
            panel[..., 0] *= lit
            layers[box.slices()] += panel
        return layers

    def _light(self) -> Floats:
        """Slanting bands of shadow stand in the room, so an edge often crosses the pattern."""
        left, top, right, bottom = self.region
        scale = self._placed.distance / self._rig.camera.focal * math.tau / SHADOW_SPACING
        across = np.arange(left, right, dtype=np.float32) * (0.8 * scale)
        down = np.arange(top, bottom, dtype=np.float32)[:, None] * (0.6 * scale)
        edge = np.sin(across + down) * (SHADOW_SPACING / math.tau / PENUMBRA)
        light: Floats = 1 - self._rig.optics.shadow * (edge + 0.5).clip(0, 1)
        return light


@lru_cache(maxsize=32)
def _as_made(prop: Prop, fold: float) -> tuple[Prop, Floats]:
    """The prop as someone folded it, and the corners of its panels."""
    size = prop.faces[0].size
    if len(prop.faces) > 1:
        prop = cuff(prop.name, size, fold)
    return prop, np.array([(f.corners - f.centre) * PANEL + f.centre for f in prop.faces])


@lru_cache(maxsize=256)
def _texture(marker: int, blur_across: int, blur_down: int) -> tuple[Floats, Floats]:
    """A panel's light and cover, blurred by 2 ** (n / 4) cells, and where its corners are."""
    import cv2

    sigmas = [_TEXELS * 2 ** (each / 4) for each in (blur_across, blur_down)]
    cells = np.dstack([INK + (PAPER - INK) * pattern(marker), np.ones_like(pattern(marker))])
    pad = math.ceil(3 * max(sigmas))
    sharp = cells.astype(np.float32).repeat(_TEXELS, 0).repeat(_TEXELS, 1)
    padded = np.pad(sharp, ((pad, pad), (pad, pad), (0, 0)))
    outline = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * len(sharp) + (pad - 0.5)
    return np.asarray(cv2.GaussianBlur(padded, (0, 0), sigmas[0], sigmaY=sigmas[1])), outline


def _streak(drift: Floats) -> Floats:
    """The kernel that smears a picture along `drift`."""
    x, y = drift.tolist()
    along = np.linspace(-0.5, 0.5, 2 * math.ceil(math.hypot(x, y)) + 1)[:, None]

    def shares(length: float) -> Floats:
        reach = math.ceil(abs(length) / 2)
        return np.asarray(1 - np.abs(np.arange(-reach, reach + 1) - along * length)).clip(0)

    across, down = shares(x), shares(y)
    kernel: Floats = (down.T @ across / len(along)).astype(np.float32)
    return kernel


@cache
def _grain(width: int, height: int, noise: float) -> NDArray[np.int8]:
    random = np.random.default_rng(0)
    grain = random.standard_normal((height + _SPARE, width + _SPARE), np.float32) * noise
    return np.asarray(grain.round().clip(-127, 127), np.int8)
