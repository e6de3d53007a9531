"""Installs Gambol away from the checkout, with its dependencies borrowed from this environment."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHIPPED = ("app", "assets", "games", "hardware", "input", "locomotion")
PIP = (sys.executable, "-m", "pip", "--quiet")
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")


@pytest.fixture
def source(tmp_path):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "*.egg-info")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)


def install_and_play(requirement, tmp_path):
    site, decoy = tmp_path / "site", tmp_path / "decoy" / "games"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, requirement], check=True)
    shutil.rmtree(tmp_path / "source")
    assert {path.name.split("-")[0] for path in site.iterdir()} == {"bin", "gambol"}
    decoy.mkdir(parents=True)
    (decoy / "__init__.py").write_text("raise SystemExit('the decoy was imported')")
    arguments = [
        "--autoplay",
        "--seed",
        "1",
        "--display",
        "offscreen",
        "--size",
        "160x90",
        "--fps",
        "1",
        "--json",
    ]
    env = os.environ | {"PYTHONPATH": f"{decoy.parent}{os.pathsep}{site}"}
    output = subprocess.check_output(
        [site / "bin" / "gambol", "play", "maze", *arguments], env=env, cwd=tmp_path
    )
    assert json.loads(output)["outcome"] == "won"


def test_the_wheel_holds_exactly_the_product_and_plays(source, tmp_path, opengl):
    files = (path for folder in SHIPPED for path in (source / folder).rglob("*") if path.is_file())
    expected = {
        "gambol/main.py",
        *(f"gambol/{path.relative_to(source).as_posix()}" for path in files),
    }
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source], check=True)
    (wheel,) = tmp_path.glob("gambol-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected
    install_and_play(wheel, tmp_path)


def test_it_installs_from_a_git_url(source, tmp_path, opengl, programs):
    programs(git="git")
    author = (
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    )
    for words in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Everything")):
        subprocess.run(["git", *words], cwd=source, check=True)
    install_and_play(f"git+{source.as_uri()}", tmp_path)


def test_the_plug_in_in_the_docs_installs_and_plays(gambol, tmp_path):
    package = shutil.copytree(ROOT / "docs" / "plugin", tmp_path / "plugin")
    subprocess.run([*PIP, "install", *OFFLINE, "--target", tmp_path / "site", package], check=True)
    env = {"PYTHONPATH": str(tmp_path / "site")}
    play = ("play", "mcquake", "--mode", "route", "--display", "none", "--seconds", 2, "--input")
    half, full = (gambol.json(*play, f"lever:{push}", env=env)["distance_m"] for push in (0.5, 1))
    assert 2 < half < 0.6 * full
    assert "lever takes a number" in gambol(*play, "lever:far", env=env, status=2).stderr


def test_no_package_imports_panda3d_just_by_being_entered():
    packages = [
        ".".join(path.parent.relative_to(ROOT).parts)
        for folder in SHIPPED
        for path in (ROOT / folder).rglob("__init__.py")
    ]
    code = f"import sys, games.table, {', '.join(packages)}; sys.exit('panda3d' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0
