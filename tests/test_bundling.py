"""The parts of the build that need no bundle. tests/bundle runs whole ones."""

import ctypes
import os
import platform
import re
import shutil
import subprocess

import pytest

from bundling import archive, recipe
from bundling.linux import alias
from bundling.recipe import matches, pins, targets
from bundling.windows import exports, forwarder

LINUX, WINDOWS = targets()["linux"], targets()["windows"]


def test_each_system_gets_its_own_pins_and_loader():
    assert pins(WINDOWS).keys() - pins(LINUX).keys() >= {"pykinect2", "comtypes"}
    assert "opencv-contrib-python" not in pins(LINUX)
    loader = "xr/library/windows_x86_64/openxr_loader.dll"
    assert matches(loader, "trim", LINUX) and not matches(loader, "trim", WINDOWS)


@pytest.mark.parametrize("target", [LINUX, WINDOWS])
def test_an_archive_unpacks_into_one_folder(target, tmp_path, monkeypatch):
    monkeypatch.setattr(recipe, "BUILD", tmp_path)
    monkeypatch.setattr(archive, "DIST", tmp_path / "dist")
    (target.folder / "lib").mkdir(parents=True)
    (target.folder / "gambol").write_text("a program")
    archive.write_note(target, "a pony")
    shutil.unpack_archive(archive.pack(target), tmp_path / "out")
    (folder,) = (tmp_path / "out").iterdir()
    assert folder.name == recipe.title(target) and "a pony" in (folder / "README.txt").read_text()
    assert target == WINDOWS or os.access(folder / "gambol", os.X_OK)


@pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="It needs x86-64 Linux."
)
def test_an_alias_gives_another_library_s_symbols(tmp_path):
    (tmp_path / "alias.so").write_bytes(alias("libm.so.6"))
    assert ctypes.CDLL(str(tmp_path / "alias.so")).ilogb(ctypes.c_double(1024.0)) == 10


def test_binutils_reads_the_forwarder_as_meant(tmp_path, programs):
    programs(objdump="binutils")
    (dll := tmp_path / "python3.dll").write_bytes(forwarder(dll.name, "other", [b"Zed", b"Abe"]))
    listing = subprocess.check_output(["objdump", "-p", dll], text=True)
    assert re.findall(r"Forwarder RVA -- (\S+)", listing) == ["other.Abe", "other.Zed"]
    assert exports(dll) == [b"Abe", b"Zed"]
