import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from app.clock import AppClock
from app.display.graphics import open_offscreen
from app.settings import Settings
from input.errors import MissingDeviceError
from input.source import SourceContext
from tests.cable import Cable
from tests.wine.windows import Wine
from tests.xr_runtime.launcher import Launcher, Native, build_shim
from tests.xvfb import xvfb

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip fails. {report.longrepr[2]}"
    return report


def pytest_terminal_summary(terminalreporter):
    reasons = [report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])]
    terminalreporter.section("skipped")
    for reason in sorted(set(reasons)):
        terminalreporter.line(f"{reasons.count(reason)} x {reason.removeprefix('Skipped: ')}")
    if not reasons:
        terminalreporter.line("Nothing was skipped.")


@pytest.fixture(scope="session")
def baked(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "baked"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, baked, monkeypatch):
    """A new user, whose cache is shared with the other tests so that each thing is baked once."""
    home = tmp_path / "home"
    home.mkdir()
    if os.name != "nt":
        (home / "cache").symlink_to(baked)
    monkeypatch.setenv("GAMBOL_HOME", str(home))
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    return home


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("GAMBOL_DATA", ROOT.parent / "shared" / "data"))
    if not (folder / "kinect-v2-gestures").is_dir():
        pytest.skip("The real recordings are missing. Set GAMBOL_DATA; see docs/testing.md.")
    return folder


@pytest.fixture(scope="session")
def opengl():
    try:
        open_offscreen((64, 64)).close()
    except MissingDeviceError as error:
        pytest.skip(" ".join(str(error).split()))


@pytest.fixture(scope="session")
def programs():
    def need(**packages):
        missing = [package for name, package in packages.items() if not shutil.which(name)]
        if missing:
            pytest.skip(f"Programs are missing. On Debian: sudo apt install {' '.join(missing)}")

    return need


@pytest.fixture
def x_display(programs, opengl, tmp_path):
    programs(Xvfb="xvfb")
    with xvfb(tmp_path) as display:
        yield display


@pytest.fixture(scope="session")
def system():
    """Where the headset's tests run the app; see docs/wine.md."""
    folder = os.environ.get("GAMBOL_WINE")
    return Wine(folder).set_up() if folder else Native()


@pytest.fixture(scope="session")
def xr_shim(programs, system, tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("The scripted OpenXR runtime is tested from Linux.")
    programs(gcc="gcc libc6-dev")
    return build_shim(tmp_path_factory.mktemp("shim"), system)


@pytest.fixture
def headset(xr_shim, x_display, system, tmp_path):
    """Runs the app against the scripted OpenXR runtime; see tests/xr_runtime/launcher.py."""
    return Launcher(tmp_path, xr_shim, x_display, system)


@pytest.fixture
def cable(tmp_path):
    """Makes serial ports whose other end the test holds."""
    if os.name == "nt":
        pytest.skip("Serial ports are tested with pseudo-terminals, which Windows lacks.")
    made = []

    def cable():
        made.append(Cable(tmp_path / f"tty{len(made)}"))
        return made[-1]

    yield cable
    for each in made:
        each.unplug()


@pytest.fixture
def context():
    return SourceContext(AppClock(), Settings())


class Gambol:
    """The command line, in a process of its own."""

    command = (sys.executable, str(ROOT / "main.py"))

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None):
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert result.returncode == status, result.stderr
        assert "Traceback" not in result.stderr
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def keys(self, *rows):
        """A key script. A row of (t, key) is a tap."""
        lines = ["t,key,down"]
        for t, key, *down in rows:
            lines += [f"{t},{key},{down[0]}"] if down else [f"{t},{key},1", f"{t + 0.02},{key},0"]
        path = self.folder / "keys.csv"
        path.write_text("\n".join(lines))
        return path


@pytest.fixture
def gambol(tmp_path):
    return Gambol(tmp_path)
