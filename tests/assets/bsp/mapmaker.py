"""Writes small IBSP 46 files and archives, record by record as the format lays them out."""

import io
import math
import struct
import zipfile
from itertools import product

from PIL import Image

SOLID, LAVA, WATER, PLAYER_CLIP, TRIGGER = 0x1, 0x8, 0x20, 0x10000, 0x40000000
SKY, NO_DRAW, NOT_SOLID = 0x4, 0x80, 0x4000
STONE = "textures/test/stone"
ENTITIES, TEXTURES, PLANES, NODES, LEAVES, LEAF_FACES = range(6)
MODELS, BRUSHES, SIDES, VERTICES, INDICES, FACES, LIGHTMAPS, SIGHT = 7, 8, 9, 10, 11, 13, 14, 16


class MapMaker:
    """Two clusters, west and east of X = 0. Give it all of the world before any `model`."""

    def __init__(self, **world):
        self.lumps = [[] for _ in range(17)]
        self.entities = [{"classname": "worldspawn", **world}]
        self.lumps[LIGHTMAPS] = [bytes([64]) * (128 * 128 * 3)]
        self.sight = (0b11, 0b11)
        self._textures, self._listed, self._models = {}, ([], []), []

    def entity(self, classname, origin=None, **keys):
        place = {"origin": " ".join(map(str, origin))} if origin else {}
        self.entities.append({"classname": classname, **place, **keys})
        return self

    def box(self, low, high, name=STONE, contents=SOLID, flags=0, cuts=(), drawn=True):
        texture, first = self._texture(name, contents, flags), len(self.lumps[SIDES])
        planes = [
            (*(sign * (axis == each) for each in range(3)), sign * corner[axis])
            for axis in range(3)
            for sign, corner in ((-1, low), (1, high))
        ]
        for plane in (*planes, *cuts):
            self._add(SIDES, "2i", self._add(PLANES, "4f", *plane), texture)
        self._add(BRUSHES, "3i", first, 6 + len(cuts), texture)
        for axis, side in product(range(3), range(2)) if drawn else ():
            corners = []
            for u, v in ((0, 0), (0, 1), (1, 1), (1, 0))[:: 1 if side else -1]:  # clockwise
                picks = {axis: side, (axis + 1) % 3: u, (axis + 2) % 3: v}
                corners.append([(low, high)[picks[each]][each] for each in range(3)])
            self._face(texture, 1, corners, (0, 1, 2, 0, 2, 3))
        return self

    def mesh(self, corners, name=STONE):
        self._face(self._texture(name, SOLID, 0), 3, corners, (0, 1, 2), lightmap=-1)
        return self

    def patch(self, rows, name=STONE, flags=0):
        points = [point for row in rows for point in row]
        self._face(self._texture(name, SOLID, flags), 2, points, (), (len(rows[0]), len(rows)))
        return self

    def model(self, classname, low, high, **keys):
        starts = (len(self.lumps[FACES]), len(self.lumps[BRUSHES]))
        trigger = classname.startswith("trigger")
        self.box(low, high, *(("trigger", TRIGGER) if trigger else ()), drawn=not trigger)
        self._models.append((*low, *high, starts[0], 0 if trigger else 6, starts[1], 1))
        return self.entity(classname, model=f"*{len(self._models)}", **keys)

    def data(self):
        lumps = [b"".join(each) for each in self.lumps]
        blocks = ("".join(f'"{k}" "{v}"\n' for k, v in each.items()) for each in self.entities)
        lumps[ENTITIES] = "".join(f"{{\n{block}}}\n" for block in blocks).encode() + b"\0"
        faces, brushes = len(self.lumps[FACES]), len(self.lumps[BRUSHES])
        faces, brushes = self._models[0][6::2] if self._models else (faces, brushes)
        models = [(*(0,) * 6, 0, faces, 0, brushes), *self._models]
        lumps[MODELS] = b"".join(struct.pack("<6f4i", *each) for each in models)
        lumps[PLANES] += struct.pack("<4f", 1, 0, 0, 0)
        lumps[NODES] = struct.pack("<9i", len(self.lumps[PLANES]), ~1, ~0, *(0,) * 6)
        for cluster, listed in enumerate(self._listed):
            first = len(lumps[LEAF_FACES]) // 4
            lumps[LEAVES] += struct.pack("<12i", cluster, *(0,) * 7, first, len(listed), 0, 0)
            lumps[LEAF_FACES] += struct.pack(f"<{len(listed)}i", *listed)
        lumps[SIGHT] = struct.pack("<2i2B", 2, 1, *self.sight) if self.sight else b""
        header, start = b"IBSP" + struct.pack("<i", 46), 8 + 8 * 17
        for lump in lumps:
            header += struct.pack("<2i", start, len(lump))
            start += len(lump)
        return header + b"".join(lumps)

    def save(self, folder, name="test.bsp"):
        (folder / name).write_bytes(self.data())
        return folder / name

    def _add(self, lump, layout, *values):
        self.lumps[lump].append(struct.pack(f"<{layout}", *values))
        return len(self.lumps[lump]) - 1

    def _texture(self, name, contents, flags):
        key = (name, contents, flags)
        if key not in self._textures:
            self._textures[key] = self._add(TEXTURES, "64s2I", name.encode(), flags, contents)
        return self._textures[key]

    def _face(self, texture, kind, points, indices, grid=(0, 0), lightmap=0):
        spans = (len(self.lumps[VERTICES]), len(points), len(self.lumps[INDICES]), len(indices))
        for x, y, z in points:
            uv = ((x + z) / 128, (y + z) / 128)
            self._add(VERTICES, "10f4B", x, y, z, *uv, 0.5, 0.5, 0, 0, 1, 32, 32, 32, 255)
        for index in indices:
            self._add(INDICES, "i", index)
        face = self._add(FACES, "26i", texture, -1, kind, *spans, lightmap, *(0,) * 16, *grid)
        for listed, sign in zip(self._listed, (-1, 1), strict=True):
            if any(sign * x >= 0 for x, _, _ in points):
                listed.append(face)


def yard(walls=True, **world):
    """32 m square, with its floor at 0 and a spawn point at (-8 m, 0) that faces along X."""
    maker = MapMaker(**world).box((-512, -512, -16), (512, 512, 0))
    for low, high in ((-528, -512), (512, 528)) if walls else ():
        maker.box((low, -512, 0), (high, 512, 256)).box((-512, low, 0), (512, high, 256))
    return maker.entity("info_player_deathmatch", (-256, 0, 24), angle=0)


def hump(start, end, height, width=512):
    """Control points of a patch that arches along X and faces up."""
    along = ((start, 0), ((start + end) / 2, 2 * height), (end, 0))
    return [[(x, y, z) for x, z in along] for y in (-width, 0, width)]


def everything():
    """A yard with one of each thing that a map can hold."""
    maker = yard(message="^1The ^7Yard").patch(hump(-64, 192, 32, 96))
    maker.mesh([(0, 200, 0), (0, 200, 90), (90, 200, 0)])
    slope = (-math.sqrt(0.2), 0, math.sqrt(0.8), -256 * math.sqrt(0.2))
    maker.box((256, 256, 0), (384, 384, 64), cuts=[slope], drawn=False)
    maker.box((-512, -512, 256), (512, 512, 272), "textures/test/sky", flags=SKY)
    maker.box((-500, -500, 0), (-400, -400, 8), "textures/test/lava", LAVA)
    maker.box((400, -500, 0), (500, -400, 64), "textures/test/water", WATER)
    maker.model("trigger_push", (-300, 280, 0), (-240, 340, 8), target="apex")
    maker.model("trigger_teleport", (440, -32, 0), (500, 32, 96), target="exit")
    maker.model("func_plat", (0, -400, 0), (96, -304, 96))
    maker.entity("target_position", (-100, 310, 150), targetname="apex")
    maker.entity("misc_teleporter_dest", (-400, 100, 24), targetname="exit", angle=270)
    return maker.entity("item_armor_body", (-160, 0, 16)).entity("ammo_cells", (300, -200, 16))


def picture(colour, kind="TGA", lower=None):
    image, stream = Image.new("RGBA"[: len(colour)], (8, 8), colour), io.BytesIO()
    if lower:
        image.paste(lower, (0, 4, 8, 8))
    image.save(stream, kind)
    return stream.getvalue()


def pack(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path
