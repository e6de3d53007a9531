import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets.bsp import archive, lumps
from assets.bsp.archive import Library, read_map
from assets.bsp.entities import Entity, read_entities
from assets.errors import BadMapError
from tests.assets.bsp import mapmaker
from tests.assets.bsp.mapmaker import everything, pack, yard

DATA = everything().data()


def refusal(action, *arguments):
    with pytest.raises(BadMapError) as caught:
        action(*arguments)
    cause, remedy = str(caught.value).splitlines()
    assert remedy.endswith(".")
    return cause + " " + remedy


def altered(lump, word, value, layout="<i"):
    data = bytearray(DATA)
    (start,) = struct.unpack_from("<i", data, 8 + 8 * lump)
    struct.pack_into(layout, data, start + 4 * word, value)
    return bytes(data)


def test_a_map_is_read_into_its_tables():
    bsp = lumps.parse(DATA, "test")
    assert (len(bsp.models), bsp.texture_name(0)) == (4, mapmaker.STONE)
    assert bsp.light_bytes.shape == (1, 128, 128, 3)
    spawn = read_entities(bsp)[1]
    assert (spawn.kind, spawn.origin) == ("info_player_deathmatch", (-256, 0, 24))


@given(st.integers(0, len(DATA) - 1))
def test_a_map_cut_anywhere_is_refused_as_truncated(length):
    assert "truncated" in refusal(lumps.parse, DATA[:length], "test")


@given(st.binary(max_size=400), st.sampled_from([b"", DATA[:8]]))
def test_noise_is_refused(noise, start):
    refusal(lumps.parse, start + noise, "test")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"IBSP" + struct.pack("<i", 38) + DATA[8:], "version 38"),
        (b"VBSP" + DATA[4:], "not a Quake III map"),
        (altered(mapmaker.NODES, 1, 0), "tree is broken"),
        (altered(mapmaker.INDICES, 0, 4), "lacks a corner"),
        (altered(mapmaker.FACES, 0, -1), "no texture"),
        (altered(mapmaker.FACES, 3, 2**31 - 1), "lacks vertices"),
        (altered(mapmaker.SIDES, 0, 10**6), "lacks a plane"),
        (altered(mapmaker.VERTICES, 0, float("nan"), "<f"), "out of range"),
        (altered(mapmaker.PLANES, 0, 0.0, "<f"), "no direction"),
        (altered(mapmaker.LEAVES, 0, 2), "no cluster"),
        (altered(mapmaker.SIGHT, 1, 99), "visibility"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_what_is_wrong(data, said):
    assert said in refusal(lumps.parse, data, "test")


def test_a_table_over_its_limit_is_refused():
    maker = yard()
    maker.lumps[mapmaker.TEXTURES] *= 1025
    assert "too large" in refusal(lumps.parse, maker.data(), "test")


def test_entities_with_an_open_brace_are_refused():
    bsp = lumps.parse(DATA.replace(b"}\n\0", b" \n\0"), "test")
    assert "cut short" in refusal(read_entities, bsp)


@pytest.mark.parametrize("text", ["nan 0 0", "1e99 0 0", "here", ""])
def test_a_senseless_value_counts_as_absent(text):
    assert Entity(origin=text).origin == (0, 0, 0)


def test_missing_and_oversized_files_are_refused(tmp_path):
    assert "does not exist" in refusal(read_map, str(tmp_path / "none.bsp"))
    assert "not a file" in refusal(read_map, str(tmp_path))
    with (tmp_path / "vast.bsp").open("wb") as file:
        file.truncate(lumps.MAX_BYTES + 1)
    assert "64 MiB" in refusal(read_map, str(tmp_path / "vast.bsp"))


def test_an_archive_gives_its_first_map_or_the_one_named(tmp_path):
    path = pack(tmp_path / "two.PK3", {"maps/b.bsp": b"second", "maps/A.bsp": b"first"})
    assert read_map(str(path))[1:] == ("a", b"first", 1)
    for name in ("b", "B.bsp", "maps/b.bsp"):
        assert read_map(f"{path}:{name}")[1:] == ("b", b"second", 0)
    assert "It has a, b." in refusal(read_map, f"{path}:c")


def test_bad_archives_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "bad.pk3"
    assert "holds no map" in refusal(read_map, str(pack(path, {"readme": "x"})))
    pack(path, {"maps/a.bsp": DATA}, zipfile.ZIP_BZIP2)
    assert "cannot be unpacked" in refusal(read_map, str(path))
    path.write_bytes(pack(path, {"maps/a.bsp": DATA}).read_bytes()[:-30])
    assert "truncated" in refusal(read_map, str(path))
    monkeypatch.setattr(archive, "MAX_DIRECTORY_BYTES", 1000)
    pack(path, {f"maps/{index}.bsp": "" for index in range(100)})
    assert "too many files" in refusal(read_map, str(path))


def test_a_zip_bomb_is_refused_whether_or_not_it_admits_its_size(tmp_path):
    path = pack(tmp_path / "bomb.pk3", {"maps/a.bsp": bytes(lumps.MAX_BYTES + 1)})
    assert "too large" in refusal(read_map, str(path))
    size, lie = (struct.pack("<I", each) for each in (lumps.MAX_BYTES + 1, 1000))
    path.write_bytes(path.read_bytes().replace(size, lie))
    assert "cannot be unpacked" in refusal(read_map, str(path))


@given(st.data())
def test_a_damaged_archive_is_refused_or_read_whole(tmp_path_factory, data):
    path = pack(tmp_path_factory.getbasetemp() / "fuzzed.pk3", {"maps/a.bsp": b"map" * 50})
    damaged = bytearray(path.read_bytes())
    damaged[data.draw(st.integers(0, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    path.write_bytes(damaged)
    try:
        assert read_map(str(path)).data in (b"map" * 50, b"")
    except BadMapError as error:
        assert len(str(error).splitlines()) == 2


def test_the_library_ranks_its_sources_and_stays_in_its_folder(tmp_path):
    (tmp_path / "outside.tga").write_bytes(b"outside")
    base = tmp_path / "base"
    (base / "textures").mkdir(parents=True)
    (base / "textures" / "Loose.tga").write_bytes(b"loose")
    (base / "broken.pk3").write_bytes(b"not a zip")
    own = pack(base / "a.pk3", {"own": "a"})
    pack(base / "b.pk3", {"own": "b", "shared": "b", "textures/loose.tga": "b"})
    pack(base / "c.pk3", {"SHARED": "c"})
    with Library(own) as library:
        names = ("own", "shared", "textures/loose.tga", "../outside.tga")
        assert [library.read(name) for name in names] == [b"a", b"c", b"loose", None]
    with Library(base / "maps" / "loose.bsp") as library:
        assert library.read("own") == b"b"
    stamp = Library(own).stamp()
    pack(base / "d.pk3", {})
    assert Library(own).stamp() != stamp
