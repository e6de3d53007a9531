"""`python3 run build` runs these tests, with GAMBOL_BUNDLE naming the folder that it has made."""

import os
import shlex
import shutil
from pathlib import Path

import pytest

from tests.conftest import ROOT, Gambol
from tests.wine.windows import Wine
from tests.xr_runtime.launcher import Native

collect_ignore_glob = [] if "GAMBOL_BUNDLE" in os.environ else ["*"]

TO_THE_PLUG_IN = ("play", "maze", "--display", "none", "--input")


class Bundle(Gambol):
    """Run with no locale, and with a PATH, PYTHONHOME and PYTHONPATH that lead nowhere."""

    def __init__(self, installed, folder, display, system):
        super().__init__(folder)
        self.installed, self.system, self.path = installed, system, system.path
        self.windows = isinstance(system, Wine)
        self.env = {"DISPLAY": display, "GAMBOL_CHECKOUT": self.path(ROOT), "PATH": ""}
        self.command = (str(installed / "gambol"),)
        if self.windows:
            self.command = (shutil.which("wine"), str(installed / "gambol.exe"))
            self.env = system.python(os.environ | self.env)[1]
            self.env |= {"WINEPATH": "", "PATH": os.environ["PATH"]}
            # Wine has these itself, and a new Windows has not.
            self.env["WINEDLLOVERRIDES"] += ";vcruntime140,vcruntime140_1,msvcp140=n"
        else:
            self.env["LC_ALL"] = "C"
        self.env |= {"PYTHONHOME": "nowhere", "PYTHONPATH": "nowhere"}

    def __call__(self, *arguments, status=0, env=None):
        return super().__call__(*arguments, status=status, env=self.env | (env or {}))

    def run_module(self, *words):
        return self(*TO_THE_PLUG_IN, " ".join(("python:-m", *words))).stdout

    def python(self, env):
        """As a system for `Launcher`."""
        script = f'exec {shlex.join((*self.command, *TO_THE_PLUG_IN))} "python:$*"'
        return ["/bin/sh", "-c", script, "sh"], self.system.python(env)[1] | self.env


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def link_or_copy(source, copy):
    try:
        os.link(source, copy)
    except OSError:
        shutil.copy2(source, copy)


@pytest.fixture(scope="session")
def built():
    return Path(os.environ["GAMBOL_BUNDLE"])


@pytest.fixture(scope="session")
def system(built):
    return Wine(os.environ["GAMBOL_WINE"]).set_up() if (built / "gambol.exe").exists() else Native()


@pytest.fixture(scope="session")
def installed(built, system, tmp_path_factory):
    """A read-only copy with an awkward name, and one plug-in. It must be left as it was."""
    folder = tmp_path_factory.mktemp("bundle") / "Große Spiele"
    shutil.copytree(built, folder, copy_function=link_or_copy)
    shutil.copy(Path(__file__).with_name("python_plug_in.py"), folder / "lib")
    (metadata := folder / "lib" / "python_plug_in-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: python-plug-in\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[gambol.sources]\npython = python_plug_in:run\n")
    if isinstance(system, Wine):  # which is part of Windows 10
        shutil.copy(system.folder / "python" / "ucrtbase.dll", folder)
    before = files_in(folder)
    folders = [folder, *(path for path in before if path.is_dir())]
    for each in folders:
        each.chmod(0o555)
    yield folder
    for each in folders:
        each.chmod(0o755)
    after = files_in(folder)
    shutil.rmtree(folder)
    assert after == before


@pytest.fixture
def bundle(installed, tmp_path, home, x_display, system):
    (home / "cache").unlink()  # so that only the bundle's own baking helps it
    return Bundle(installed, tmp_path, x_display, system)
