"""The boxers' meshes for the jointed figure: muscle, kit, head and gloves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from assets import outfit, shapes
from assets.colour import mix, rgb, smoothstep
from assets.mesh import LAYER, NORMAL, POSITION, SWAY, UV, Material, Mesh, join, jointed
from assets.sculpt import Blob, paired, sculpted

ARM = (0.28, 0.335)  # m; the second ends in the middle of the glove
SHOULDER = 0.205  # m out, at a breadth of 1
HEAD_MIDDLE = 0.145  # m above the neck
SKIN, SATIN, LEATHER, CLOTH = 0.3, 0.3, 0.75, 0.03  # gloss

_NECKLINE = 0.095  # m deep
_HEAD_SIZE = (1.17, 1.12, 1.12)
_PLAIN = Material(0)
_WHITE = "#f4efe6"


class Look(NamedTuple):
    skin: str
    hair: str
    eyes: str
    lips: str
    shorts: str
    trim: str
    gloves: str
    cut: str  # of the hair: bald, crop, flat or knot
    whiskers: str = ""  # moustache or beard
    breadth: float = 1.0
    muscle: float = 1.0
    belly: float = 0.0
    jaw: float = 1.0
    nose: float = 1.0
    brows: float = 5.0  # mm
    lashes: float = 0.0
    stubble: float = 0.0
    top: tuple[float, float] | None = None  # the heights between which the trunk is clothed
    pads: bool = False


LOOKS = {
    "barrow": Look(
        *("#eab08e", "#b5541f", "#4f86b0", "#b8645a", "#1f8a54", _WHITE, "#24a565", "bald"),
        *("moustache", 1.1, 1.1),
        belly=1.0,
        jaw=1.2,
        nose=1.3,
        brows=7.0,
        stubble=0.5,
    ),
    "wasp": Look(
        *("#cf9468", "#241a20", "#4d8a4a", "#a83c48", "#ffc321", "#221f2b", "#ffc321", "knot"),
        *("", 0.88, 0.8),
        jaw=0.72,
        nose=0.8,
        brows=3.6,
        lashes=1.0,
        top=(0.275, 0.45),
    ),
    "king": Look(
        *("#8a5538", "#1a1416", "#7a4a1e", "#6e3a34", "#5a2ea6", "#ffcf5a", "#f2b632", "flat"),
        *("beard", 1.1, 1.22),
        jaw=1.1,
        nose=1.15,
        brows=6.0,
    ),
    "coach": Look(
        *("#b98058", "#d9d8dc", "#5c4630", "#8f5248", "#2b3350", _WHITE, "#22252f", "crop"),
        *("moustache", 1.02, 0.92),
        belly=0.6,
        brows=6.5,
        stubble=0.3,
        top=(-0.1, 0.47),
        pads=True,
    ),
    "player": Look(
        *("#dda37c", "#3d2a20", "#5b7a9a", "#ad6258", "#d62f3a", _WHITE, "#dc2733", "crop"),
        *("", 0.98, 0.95),
        jaw=0.9,
        top=(-0.1, 0.43),
    ),
}


def _finish(mesh: Mesh, colour: ArrayLike, gloss: float, face: ArrayLike = 0.0) -> Mesh:
    done = mesh.tinted(rgb(colour) if isinstance(colour, str) else colour)
    done.vertices[:, UV.start], done.vertices[:, UV.start + 1] = gloss, face
    return done


def _grid(rows: int, columns: int, detail: float) -> tuple[int, int]:
    return (max(8, round(rows * detail)), max(8, round(columns * detail)))


def _band(radius: float, low: float, high: float, colour: str, sides: int = 18) -> Mesh:
    lip = 0.004
    profile = [(radius - 3 * lip, low), (radius, low + lip), (radius, high - lip)]
    return _finish(shapes.lathe([*profile, (radius - 3 * lip, high)], sides, _PLAIN), colour, SATIN)


def _trunk(look: Look, detail: float) -> Mesh:
    w, m = look.breadth, look.muscle
    bare = look.top is None
    blobs = [
        Blob((0, 0, 0.09), (0.143 * w, 0.104, 0.19)),
        Blob((0, -0.005, 0.33), (0.158 * w, 0.105, 0.165)),
        *paired((0.105 * w, -0.03, 0.32), (0.075 * m, 0.07, 0.145)),
        *paired(
            (0.078 * w, 0.068, 0.38), (0.086 * w, (0.044 if bare else 0.04) * max(m, 1.1), 0.062)
        ),
        *paired((0.07 * w, -0.025, 0.475), (0.1 * w, 0.048, 0.042 * m)),
        *paired((0.16 * w, 0.0, 0.44), (0.06, 0.055, 0.05)),
        *paired((0.085 * w, 0.03, 0.14), (0.048, 0.055, 0.085)),
    ]
    if look.belly:
        blobs.append(Blob((0, 0.025, 0.21), (0.155 * w, 0.1 + 0.03 * look.belly, 0.13)))
    else:
        for z in (0.275, 0.21, 0.145) if look.top is None or look.top[0] > 0 else ():
            blobs += paired((0.035, 0.083, z), (0.033, 0.02 * m, 0.03))
    skin = _finish(
        sculpted(blobs, (0.08, 0.36), _grid(52, 44, detail), 0.0035 if bare else 0.007, 0.5),
        look.skin,
        SKIN,
    )
    if look.top is None:
        return skin
    return _clothed(skin, look, look.top)


def _clothed(skin: Mesh, look: Look, heights: tuple[float, float]) -> Mesh:
    """A vest is the skin again, raised where it is cloth and sunk elsewhere, for a clean edge."""
    (low, high), (x, _, z) = heights, skin.positions.T
    out = np.abs(x) / look.breadth
    neck = np.hypot(out, 0.8 * np.minimum(z - high - _NECKLINE, 0)) - 0.8 * _NECKLINE
    inside = np.minimum(np.minimum(z - low, neck), np.maximum(0.145 - out, 0.37 - z))
    share = smoothstep(0.04, 0.028, z - low)
    vest = skin.tinted(mix(rgb(look.shorts), rgb(look.trim), share) / rgb(look.skin))
    vest.vertices[:, POSITION] += (
        skin.vertices[:, NORMAL] * np.clip(inside / 3, -0.01, 0.005)[:, None]
    )
    vest.vertices[:, UV.start] = CLOTH
    corners = inside[skin.triangles]
    return join([vest.part(corners.max(axis=1) > 0), skin.part(corners.min(axis=1) < 0.01)])


def _body(look: Look, detail: float) -> Mesh:
    m, wide = look.muscle, look.breadth + 0.1 * look.belly
    seat = shapes.lathe([(0, -0.13), (0.14, -0.1), (0.178, -0.03), (0.16, 0.05)], 18, _PLAIN)
    waist = shapes.lathe([(0.168, 0.025), (0.156, 0.1), (0.148, 0.108), (0, 0.108)], 18, _PLAIN)
    belt = join([_finish(waist, look.trim, SATIN), _band(0.166, 0.058, 0.074, look.shorts)])
    badge = _finish(shapes.slab((0.075, 0.012, 0.05), _PLAIN, 0.004), look.shorts, SATIN)
    depth = 0.78 + 0.17 * look.belly
    pelvis = join([_finish(seat, look.shorts, SATIN), belt, badge.moved((0, 0.163, 0.04))])
    leg = [Blob((0, 0.005, -0.2), (0.072 * m**0.5, 0.08, 0.22)), Blob((0, 0, -0.41), (0.052,) * 3)]
    thigh = _finish(sculpted(leg, (-0.4, -0.05), (12, 10), 0.01), look.skin, SKIN)
    cloth = shapes.lathe([(0.104, -0.27), (0.104, -0.1), (0.09, 0.0), (0, 0.05)], 16, _PLAIN)
    folds = 1 + 0.12 * np.sin(7 * np.arctan2(*cloth.positions.T[:2]))[:, None]
    shorts = [
        _finish(cloth.tinted(folds), look.shorts, SATIN),
        _band(0.107, -0.3, -0.265, look.trim),
    ]
    calf = [Blob((0, -0.012, -0.13), (0.054, 0.06, 0.12)), Blob((0, 0, -0.2), (0.04, 0.042, 0.23))]
    shin = _finish(sculpted(calf, (-0.36, -0.02), (12, 10), 0.008), look.skin, SKIN)
    boot = shapes.lathe([(0.046, -0.42), (0.046, -0.32), (0.056, -0.235)], 10, _PLAIN)
    boots = [_finish(boot, look.shorts, LEATHER), _band(0.059, -0.245, -0.205, _WHITE, 10)]
    upper = shapes.lathe([(0.054, 0.018), (0.05, 0.05), (0.032, 0.085), (0, 0.1)], 12, _PLAIN)
    shoe = join([_finish(upper, look.shorts, LEATHER), _band(0.057, 0, 0.022, _WHITE, 12)])
    neck = shapes.lathe([(0.08, 0.47), (0.06, 0.515), (0.055, 0.56), (0.05, 0.62)], 14, _PLAIN)
    neck = neck.moved(scale=(m**0.9, m**0.5, 1))
    parts = {
        outfit.PELVIS: pelvis.moved(scale=(wide, depth, 1)),
        outfit.TRUNK: join([_trunk(look, detail), _finish(neck, look.skin, SKIN)]),
    }
    for bone, foot in zip(outfit.LEGS, outfit.FEET, strict=True):
        parts |= {bone: join([thigh, *shorts]), bone + 1: join([shin, *boots])}
        parts[foot] = shoe.moved((0, 0.055, -outfit.ANKLE), scale=(1, 2.4, 1))
    return jointed(parts)


def _upper_arm(look: Look, detail: float) -> Mesh:
    """A limb's +Y is the side that it folds toward."""
    m = look.muscle
    blobs = [
        Blob((0, 0, -0.025), (0.066 * m, 0.068 * m, 0.085)),
        Blob((0, 0.018, -0.155), (0.042 * m, 0.046 * m, 0.085)),
        Blob((0, -0.016, -0.135), (0.046 * m, 0.044 * m, 0.1)),
        Blob((0, 0, -0.255), (0.037 * m, 0.038 * m, 0.055)),
    ]
    return _finish(sculpted(blobs, (-0.26, -0.02), _grid(24, 16, detail), 0.004), look.skin, SKIN)


def _forearms(look: Look) -> Mesh:
    m = look.muscle
    blobs = [
        Blob((0, 0.004, -0.075), (0.045 * m, 0.048 * m, 0.095)),
        Blob((0, 0, -0.17), (0.031, 0.034, 0.11)),
        Blob((0, 0, 0), (0.036 * m,) * 3),
    ]
    forearm = _finish(sculpted(blobs, (-0.23, 0.0), (14, 14), 0.005), look.skin, SKIN)
    return jointed({bone + 1: forearm for bone in outfit.ARMS})


def _hair(look: Look, detail: float) -> list[Mesh]:
    """Each is a shell that sinks into the head, which gives it a clean edge."""
    cap = [
        Blob((0, -0.014, 0.045), (0.1, 0.107, 0.083)),
        Blob((0, -0.04, 0), (0.086, 0.07, 0.065)),
    ]
    cuts = {
        "bald": [],
        "crop": [*cap, *(Blob((x, 0.06, 0.1), (0.035, 0.04, 0.026)) for x in (-0.04, 0, 0.04))],
        "flat": [*cap, Blob((0, 0.0, 0.108), (0.09, 0.098, 0.042))],
        "knot": [*cap, *paired((0.05, 0.045, 0.068), (0.05, 0.055, 0.04))],
    }
    parts = []
    if blobs := cuts[look.cut]:
        parts.append(sculpted(blobs, (0.03, 0.05), _grid(20, 32, detail)).moved((0, 0, 0.175)))
    if look.cut == "knot":
        parts.append(shapes.ball(0.05, _PLAIN, 12, 0.06).moved((0, -0.035, 0.335)))
    if look.whiskers == "beard":
        chin = [Blob((0, 0.066, -0.016), (0.05, 0.052, 0.034))]
        jowls = paired((0.05, 0.022, 0.012), (0.047, 0.064, 0.05))
        beard = sculpted([*chin, *jowls], (0, 0.001), _grid(18, 28, detail), 0.004, 0.4)
        parts.append(beard.moved((0, 0, 0.07)))
    if look.whiskers:
        long = look.cut == "bald"
        path = np.array([(0, 0.119, 0.117), (0.016, 0.117, 0.115), (0.032, 0.108, 0.109)])
        tip = [(0.05, 0.103, 0.108), (0.064, 0.1, 0.12)] if long else [(0.041, 0.1, 0.092)]
        radii = (0.007, 0.0105, 0.0095, 0.006, 0.001) if long else (0.005, 0.007, 0.006, 0.003)
        parts += [
            shapes.tube(np.vstack([path, tip]) * (side, 1, 1), radii, _PLAIN, 7) for side in (-1, 1)
        ]
    for index, part in enumerate(parts):
        x, y, _ = part.positions.T
        strands = 1 + 0.1 * np.sin(23 * np.arctan2(x, y + 0.05))[:, None]
        parts[index] = _finish(part.tinted(strands), look.hair, 0.12)
    return parts


def _head(look: Look, detail: float) -> Mesh:
    jaw, nose = look.jaw, look.nose
    blobs = [
        Blob((0, -0.002, 0.2), (0.094, 0.106, 0.093)),
        Blob((0, 0.022, 0.135), (0.078, 0.082, 0.078)),
        Blob((0, 0.072, 0.068), (0.03 * jaw, 0.03, 0.026)),
        Blob((0, 0.08, 0.1), (0.036, 0.026, 0.026)),
        Blob((0, 0.102, 0.158), (0.009 * nose, 0.014, 0.03)),
        Blob((0, 0.117, 0.137), (0.012 * nose, 0.014 * nose, 0.011 * nose)),
        *paired((0.014 * nose, 0.107, 0.132), (0.009 * nose,) * 3),
        *paired((0.042 * jaw, 0.018, 0.095), (0.034, 0.056, 0.042)),
        *paired((0.052, 0.064, 0.139), (0.026, 0.026, 0.02)),
        *paired((0.037, 0.08, 0.2), (0.036, 0.018, 0.013)),
    ]
    head = sculpted(blobs, (0.12, 0.19), _grid(52, 44, min(1.25 * detail, 1.1)), 0.003, 0.68)
    x, y, z = head.positions.T
    ruddy = smoothstep(0.03, 0.0, np.hypot(x, z - 0.135)) * (y > 0)
    skin = mix(rgb(look.skin), rgb(look.skin) * (1.0, 0.84, 0.82), ruddy)
    ear = shapes.ball(1, _PLAIN, 8).moved(scale=(0.01, 0.018, 0.027))
    ears = [
        _finish(
            ear.moved((side * 0.094, 0.0, 0.16), side * 0.6), rgb(look.skin) * (1, 0.87, 0.85), SKIN
        )
        for side in (-1, 1)
    ]
    face = _finish(head, skin, 0.16, smoothstep(0.0, 0.04, y))
    face.vertices[:, SWAY], face.vertices[:, LAYER] = 1000 * x, 1000 * z  # mm, to paint it by
    return join([face, *ears, *_hair(look, detail)]).moved((0, 0.025, -0.04), scale=_HEAD_SIZE)


def _glove(look: Look, outward: float, detail: float) -> Mesh:
    """About its middle, pointing down -Z, with the thumb toward +Y and the palm inward."""
    if look.pads:
        face = [(0, -0.03), (0.025, -0.031), (0.026, -0.031), (0.075, -0.03), (0.076, -0.03)]
        pad = shapes.lathe([*face, (0.11, -0.024), (0.118, 0), (0.1, 0.03), (0, 0.05)], 20, _PLAIN)
        ring = np.hypot(*pad.positions.T[:2])
        painted = (ring > 0.0255) & (ring < 0.0755) & (pad.positions[:, 2] < 0)
        colours = np.where(ring[:, None] < 0.0255, rgb("#e23b3b"), rgb(look.gloves))
        return _finish(pad, np.where(painted[:, None], rgb(_WHITE), colours), LEATHER / 2)
    blobs = [
        Blob((0.006 * outward, 0, 0.0), (0.054, 0.064, 0.082)),
        Blob((-0.008 * outward, -0.002, -0.038), (0.062, 0.066, 0.048)),
        Blob((-0.028 * outward, 0.056, 0.008), (0.027, 0.025, 0.055)),
        Blob((0, 0, 0.07), (0.043, 0.047, 0.045)),
    ]
    fist = sculpted(blobs, (-0.03, 0.07), _grid(26, 26, max(detail, 0.7)), 0.002)
    cuff = [_band(0.053, 0.075, 0.15, look.gloves), _band(0.056, 0.092, 0.128, _WHITE)]
    return join([_finish(fist, look.gloves, LEATHER), *cuff, _band(0.045, 0.14, 0.17, _WHITE)])


def model(name: str, detail: float = 1.0) -> dict[str, Mesh]:
    look = LOOKS[name]
    arm = _upper_arm(look, max(detail, 0.8))
    return {
        **{f"arm {bone}": jointed({bone: arm}) for bone in outfit.ARMS},
        "body": _body(look, detail),
        "forearms": _forearms(look),
        "head": _head(look, detail),
        "left": _glove(look, -1.0, detail),
        "right": _glove(look, 1.0, detail),
    }
