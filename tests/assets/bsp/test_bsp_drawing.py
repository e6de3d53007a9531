import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from assets.bsp import drawing, lumps, patches, pictures
from assets.bsp.archive import Library
from assets.bsp.entities import read_entities, standing
from assets.bsp.scripts import read_scripts
from assets.bsp.surfaces import Cover, Surfaces
from assets.bsp.visibility import OUTSIDE, Visibility
from tests.assets.bsp import mapmaker
from tests.assets.bsp.mapmaker import STONE, MapMaker, hump, pack, picture

RED, GREEN = (200, 0, 0), (0, 100, 0)
PICTURES = {
    "red.tga": picture(RED),
    "green.jpg": picture(GREEN, "JPEG"),
    "half.tga": picture((*RED, 255), lower=(*RED, 0)),
}


def surface(folder, script="", files=PICTURES, contents=mapmaker.SOLID, flags=0):
    bsp = lumps.parse(MapMaker().box((0,) * 3, (8,) * 3, STONE, contents, flags).data(), "test")
    text = f"// a comment {{\n{STONE.upper()}\n{{\n{script.replace(';', chr(10))}\n}}"
    scripts = {"scripts/test.shader": text} if script else {}
    with Library(pack(folder / "test.pk3", files | scripts)) as library:
        return Surfaces(bsp, library, 32)(0)


def baked(folder, maker):
    bsp = lumps.parse(maker.data(), "test")
    with Library(folder / "test.bsp") as library:
        return drawing.bake_map(bsp, standing(bsp, read_entities(bsp)), library, 1.0)


def near(pixel, colour):
    return np.abs(pixel.astype(int) - colour).max() <= 3


@pytest.mark.parametrize(("suffix", "kind"), [("tga", "TGA"), ("JPG", "JPEG"), ("png", "PNG")])
def test_a_texture_with_no_script_is_its_picture(tmp_path, suffix, kind):
    found = surface(tmp_path, files={f"{STONE}.{suffix}": picture(RED, kind)})
    assert (found.cover, found.lit, found.found) == (Cover.SOLID, True, True)
    assert near(found.picture[5, 5], (*RED, 0))


@pytest.mark.parametrize(
    ("script", "cover", "top", "bottom"),
    [
        ("{map $lightmap}{map green.tga;blendFunc filter}", Cover.SOLID, (*GREEN, 0), None),
        ("{map red.tga}", Cover.SOLID, (*RED, 255), None),
        (
            "{map red}{map $lightmap;blendfunc GL_DST_COLOR GL_ZERO}{map green;blendfunc add}",
            Cover.SOLID,
            (200, 100, 0, 85),
            None,
        ),
        ("{map half.tga;alphaFunc GE128}", Cover.CUT_OUT, (*RED, 255), (*RED, 0)),
        ("{map half.tga;blendfunc blend}", Cover.BLENDED, (*RED, 255), (0, 0, 0, 0)),
        ("{animMap 5 red green;blendfunc GL_ONE GL_ONE}", Cover.BLENDED, (*RED, 0), None),
        ("qer_editorimage red.tga;{map gone.tga}", Cover.SOLID, (*RED, 0), None),
        ("skyparms - 512 -;{map red;blendfunc add}", Cover.SKY, (*RED, 255), None),
    ],
)
def test_the_stages_of_a_script_become_one_picture(tmp_path, script, cover, top, bottom):
    found = surface(tmp_path, script)
    assert found.cover is cover
    assert near(found.picture[2, 2], top) and near(found.picture[-3, 2], bottom or top)


def test_a_script_gives_motion_and_a_back(tmp_path):
    found = surface(tmp_path, "cull none;{map red;tcMod scale 2 3;tcMod scroll .5 0}")
    assert (found.two_sided, found.scale, found.scroll) == (True, (2, 3), (0.5, 0))


def test_a_sky_box_has_six_pictures(tmp_path):
    files = {f"env/a_{side}.tga": picture(RED) for side in ("lf", "ft", "bk", "up", "dn")}
    found = surface(tmp_path, "skyparms env/a - -", files | {"env/a_rt.tga": picture(GREEN)})
    assert [near(side[9, 9, :3], GREEN) for side in found.picture] == [True] + [False] * 5


def test_what_is_invisible_is_not_drawn(tmp_path):
    assert surface(tmp_path, "surfaceparm nodraw") is None
    assert surface(tmp_path, "deformVertexes move 0 0 99 sawtooth 0 1 0 1;{map red}") is None
    assert surface(tmp_path, flags=mapmaker.NO_DRAW) is None
    assert surface(tmp_path, "{map lost_flame;blendfunc add}", contents=0) is None


def test_missing_and_broken_pictures_get_stand_ins_that_suit(tmp_path):
    stone = surface(tmp_path, files={f"{STONE}.tga": picture(RED)[:30]})
    assert (stone.cover, stone.found) == (Cover.SOLID, False) and stone.picture[..., 0].std() > 4
    lava, water = (surface(tmp_path, contents=each) for each in (mapmaker.LAVA, mapmaker.WATER))
    assert lava.picture[..., 0].mean() > 3 * lava.picture[..., 2].mean()
    assert water.cover is Cover.BLENDED
    assert surface(tmp_path, flags=mapmaker.SKY).cover is Cover.SKY


@given(st.sampled_from(list(PICTURES.values())), st.integers(0, 180), st.binary(max_size=6))
def test_a_damaged_picture_never_raises(data, at, noise):
    decoded = pictures.decode(data[:at] + noise + data[at + len(noise) :], 4)
    assert decoded is None or decoded.shape == (4, 4, 4)


WORDS = (
    "{ } { } ; ; ; map red half $lightmap animmap blendfunc add gl_src_alpha gl_zero alphafunc "
    "lt128 tcmod scale scroll tcgen environment rgbgen alphagen const wave skyparms 0 -1 1e99 nan"
)


@given(st.lists(st.sampled_from(WORDS.split()), max_size=40))
def test_no_script_stops_a_surface_from_loading(tmp_path_factory, words):
    found = surface(tmp_path_factory.getbasetemp(), " ".join(words))
    assert found is None or found.picture.dtype == np.uint8


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_script_may_have_any_line_ending(end):
    text = end.join(("a{ // note", "{", "rgbgen identity", "map b.tga", "}", "}"))
    assert [stage.image for stage in read_scripts([text], {"a"})["a"].stages] == ["b.tga"]


def test_the_last_script_of_a_name_counts():
    texts = ("a { cull none }", "/* a { */ a\n{\n}\nb/*c\n{ cull none }")
    scripts = read_scripts(texts, {"a", "b/*c"})
    assert (scripts["a"].two_sided, scripts["b/*c"].two_sided) == (False, True)


@given(arrays(float, (3, 5, 3), elements=st.floats(-500, 500)))
def test_a_patch_keeps_its_corners_and_stays_within_its_controls(grid):
    points = patches.tessellate(grid, patches.smooth)
    assert np.allclose(points[[0, -1]][:, [0, -1]], grid[::2, ::4])
    assert (points >= grid.min(axis=(0, 1)) - 1e-9).all()
    assert (points <= grid.max(axis=(0, 1)) + 1e-9).all()


def test_a_patch_is_cut_only_where_it_curves():
    points = patches.tessellate(np.array(hump(-100, 100, 50), float), patches.smooth)
    assert points.shape == (2, 9, 3)
    assert np.allclose(points[..., 2], 50 * (1 - (points[..., 0] / 100) ** 2))


def test_polygons_meshes_and_patches_all_face_outward(tmp_path):
    maker = MapMaker().box((-9,) * 3, (9,) * 3).patch(hump(-100, 100, 50))
    art = baked(tmp_path, maker.mesh([(0, 0, 70), (0, 9, 70), (9, 0, 70)]))
    assert (len(art["mapped"]), len(art["tinted"]), int(art["missing"])) == (12 + 16, 1, 1)
    a, b, c = art["vertices"][np.r_[art["mapped"], art["tinted"]], :3].swapaxes(0, 1)
    assert (np.sum(np.cross(b - a, c - a) * (a + b + c), axis=1) > 0).all()


def test_each_face_is_lit_by_its_own_lightmap_or_by_its_vertices(tmp_path):
    maker = MapMaker().box((0,) * 3, (9,) * 3).mesh([(0, 0, 70), (0, 9, 70), (9, 0, 70)])
    maker.lumps[mapmaker.LIGHTMAPS] = [bytes((64, 0, 0)) * 128**2, bytes((0, 64, 0)) * 128**2]
    face = maker.lumps[mapmaker.FACES][1]
    maker.lumps[mapmaker.FACES][1] = face[:28] + b"\1" + face[29:]
    art = baked(tmp_path, maker)
    corners = art["vertices"][art["mapped"][:, 0]]
    u, v = (corners[:, drawing.LIGHT_UV] * len(art["light"])).astype(int).T
    assert (art["light"][v, u, :3].argmax(axis=1) == (art["mapped.faces"] == 1)).all()
    assert (art["vertices"][art["tinted"], drawing.TINT] < 0.8).all()


def test_a_cluster_sees_only_what_the_table_allows():
    maker = MapMaker().box((-20, 0, 0), (-10, 9, 9)).box((10, 0, 0), (20, 9, 9))
    maker.sight = (0b01, 0b11)
    sight = Visibility(lumps.parse(maker.data(), "test"))
    assert [sight.cluster((x, 0, 0)) for x in (-1, 1)] == [0, 1]
    assert sight.faces([0]).tolist() == [True] * 6 + [False] * 6
    assert sight.faces([1]).all() and sight.faces([0, OUTSIDE]).all()
    maker.sight = None
    assert Visibility(lumps.parse(maker.data(), "test")).cluster((-1, 0, 0)) == OUTSIDE
