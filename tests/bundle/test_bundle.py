"""Runs a bundle as its users would: on Linux, or under Wine. See docs/building.md."""

import ast
import json
import os
import re
import subprocess

import pytest
from matplotlib.image import imread

from app.operator.pin import Door, Pin
from assets.wording import LANGUAGES, Messages
from bundling.freeze import modules_in
from bundling.recipe import pins, targets
from games.table import GAMES
from hardware.table import sources
from tests.bundle.inside import look_round
from tests.conftest import ROOT
from tests.test_packaging import SHIPPED
from tests.wine.windows import COMPILER
from tests.xr_runtime.launcher import Launcher, build_shim
from tests.xvfb import running

ON_WINDOWS = os.environ["GAMBOL_BUNDLE"].endswith("win_amd64")
BOT = ("--autoplay", "--seed", "1")
OF_ONE_SYSTEM = ("__future__", "fcntl", "msvcrt", "resource", "termios", "winreg")
NOT_IN_WINE = "CM_MapCrToWin32Err"  # with which pyserial lists ports
# What a machine must have. The bundle's README.txt names those that it may lack.
OF_LINUX = r"(ld-linux.*|lib(c|dl|m|pthread|rt|util|gcc_s|stdc..|z|EGL|GL|X11|sqlite3))\.so\.\d"
OF_WINDOWS = (
    r"api-ms-win-.*|(advapi32|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d11|dbghelp|dxgi|gdi32"
    r"|imm32|iphlpapi|kernel32|mf|mfplat|mfreadwrite|msvcrt|ntdll|ole32|oleaut32|opengl32|psapi"
    r"|rpcrt4|setupapi|shell32|shlwapi|user32|userenv|version|winmm|ws2_32|wsock32"
    r"|avicap32|comctl32|ncrypt|secur32)\.dll"
)


def import_statements(node):
    """Lazy ones too, but for our own, those of one system, and those that only mypy sees."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        top = (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        if top not in {*SHIPPED, *OF_ONE_SYSTEM}:
            yield ast.unparse(node)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from import_statements(child)


def test_the_doctor_finds_every_part(bundle):
    report = bundle.json("doctor")
    found = {each["name"]: each for group in ("displays", "inputs") for each in report[group]}
    assert found.keys() >= sources().keys()
    for name in ("window", "surround", "offscreen", "keyboard"):
        assert found[name]["ok"], found[name]
    # A rig may be late on a busy machine, but nothing may be missing from the bundle.
    assert not re.findall(r"No module|does not load|DLL|pykinect2 is not", json.dumps(report))
    assert "OpenXR runtime" in found["xr"]["message"] and report["sound"][0]["ok"]
    assert "study results" in bundle("--help").stdout  # from a docstring


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_drawn_from_what_was_baked(bundle, home, game):
    picture = ("--display", "offscreen", "--size", "160x90", "--screenshot", "shot.png")
    result = bundle.json("play", game, *BOT, *picture, "--fps", 1, "--seconds", 2)
    assert result["seconds"] == pytest.approx(2) and imread(bundle.folder / "shot.png").std() > 0.03
    drawn_by_lot = game == "maze"
    assert len(list(home.glob("cache/*"))) == drawn_by_lot


def test_a_game_is_won_and_the_checkout_replays_it(bundle, gambol):
    played = bundle.json("play", "maze", *BOT, "--display", "none", "--record", "game.mcap")
    replayed = gambol.json("replay", "game.mcap", "--display", "none")
    assert played["outcome"] == replayed["outcome"] == "won"
    assert played["score"] == replayed["score"]
    bundle("report", "report.html")
    assert "<html" in (bundle.folder / "report.html").read_text("utf-8")


def test_a_simulated_marker_steers(bundle):
    camera = ("--input", "sim-webcam", "--display", "none", "--seconds", 6)
    assert bundle.json("play", "maze", *BOT, *camera)["distance_m"] > 2


def test_plots_and_printed_markers(bundle):
    bundle("export", "marker", "markers.pdf")
    assert (bundle.folder / "markers.pdf").read_bytes().startswith(b"%PDF")
    table = bundle.path(ROOT / "examples" / "reach.csv")
    bundle("track", "hand", table, "--out", "hand.csv", "--plot", "hand.png")
    assert imread(bundle.folder / "hand.png").std() > 0.03


def test_it_serves_an_input_to_itself(bundle):
    serve = [*bundle.command, "serve", "--input", "sim-kinect", "--port", "0", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with running(serve, env=os.environ | bundle.env, **pipes) as server:
        remote = f"remote:127.0.0.1:{json.loads(server.stdout.readline())['port']}"
        asked = ("--input", remote, "--display", "none", "--seconds", 1)
        assert bundle.json("play", "maze", *BOT, *asked)["outcome"] == "timeout"


def test_the_supervisor_runs_the_kiosk(bundle, home):
    pin = [*bundle.command, "kiosk", "--set-pin"]
    subprocess.run(pin, env=os.environ | bundle.env, input=b"482913", capture_output=True)
    assert Pin().check("482913", Door.PANEL).answer == "right"
    (bundle.folder / "kiosk.toml").write_text('language = "de"\ngames = ["pamcan"]\n')
    asked = ("--config", "kiosk.toml", "--supervise", "--size", "320x240", "--seconds", 1)
    bundle("kiosk", *asked, "--screenshot", "kiosk.png")
    log = (home / "logs" / "kiosk.log").read_text("utf-8")
    assert log.count("Started process") == 1 and "is up" in log and "status 0" in log
    assert imread(bundle.folder / "kiosk.png").std() > 0.03


def test_every_import_works(bundle):
    files = (path for folder in SHIPPED for path in (ROOT / folder).rglob("*.py"))
    statements = {
        each for path in files for each in import_statements(ast.parse(path.read_bytes()))
    }
    statements |= {
        f"import {name}" for top in SHIPPED for name in modules_in(ROOT / top, f"{top}.")
    }
    (bundle.folder / "imports.json").write_text(json.dumps(sorted(statements)))
    failures = json.loads(bundle.run_module("tests.bundle.inside", "imports"))
    assert not {each: why for each, why in failures.items() if NOT_IN_WINE not in why}


def test_workers_languages_and_portaudio(bundle):
    parts = json.loads(bundle.run_module("tests.bundle.inside", "parts"))
    assert parts["loader"] == "FrozenImporter" and parts["worker"] == 144
    assert parts["texts"] == {each: Messages(each)._texts for each in LANGUAGES}
    assert parts["portaudio"].startswith("PortAudio")


def test_it_draws_in_a_headset(bundle, programs, tmp_path):
    programs(gcc="gcc libc6-dev")
    shim = build_shim(tmp_path, bundle.system)
    worn = Launcher(tmp_path, shim, bundle.env["DISPLAY"], bundle)
    arguments = ("play", "maze", "--seed", 1, "--input", "openxr", "--size", "64x64")
    assert "FOCUSED" in worn(look_round, *arguments, validate=False).headset.states


def test_it_links_only_to_itself_and_the_system(built, programs):
    programs(objdump="binutils")
    files = [path for path in built.rglob("*") if re.search(r"\.(so|dll|pyd|exe)\b", path.name)]
    listing = subprocess.run(["objdump", "-p", *files], capture_output=True, text=True).stdout
    needed = set(re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", listing))
    outside = {name for name in needed if name.lower() not in {each.name.lower() for each in files}}
    system = re.compile(OF_WINDOWS if ON_WINDOWS else OF_LINUX, re.IGNORECASE)
    assert outside and not [name for name in outside if not system.fullmatch(name)]


def test_the_licences_are_there(built):
    index = (built / "licences" / "INDEX.txt").read_text("utf-8")
    for name, version in pins(targets()["windows" if ON_WINDOWS else "linux"]).items():
        assert f" {version}: " in index
        assert any((built / "licences" / name).iterdir())
    notice = (built / "licences" / "pyserial" / "NOTICE.txt").read_text("utf-8")
    assert "Chris Liechti" in notice and "Redistribution and use" in notice
    for path in ("python/LICENSE.txt", "panda3d/LICENSE.txt", "gambol/assets/fonts/OFL.txt"):
        assert (built / "licences" / path).stat().st_size > 1000


if ON_WINDOWS:

    def test_it_reads_a_body_from_the_kinect(bundle):
        source, dll = ROOT / "tests" / "wine" / "kinect_sdk.c", bundle.folder / "sdk/Kinect20.dll"
        dll.parent.mkdir()
        subprocess.run([COMPILER, "-O2", "-shared", "-o", dll, source], check=True)
        steps = bundle.run_module("tests.wine.kinect_check", "sdk/Kinect20.dll")
        assert "ok     the head is" in steps and "FAILED" not in steps
