"""Fetches the pinned wheels and lays them out, trimmed and compiled, beside the executable.

Panda3D's freezer would report success on numpy, OpenCV, pyopenxr and others, but it loses their
data files, native libraries and modules imported by name. Unpacked, they work as when installed.
"""

import py_compile
import subprocess
import sys
import warnings
from pathlib import Path
from zipfile import ZipFile

from packaging.utils import parse_wheel_filename
from packaging.version import Version

from bundling.recipe import BUILD, LIBRARIES, BuildError, Target, matches, pins


def fetch(target: Target) -> dict[str, Path]:
    """Each library's wheel, by name. Those of earlier builds are used again."""
    folder, wanted = BUILD / "wheels" / target.platform, pins(target)
    folder.mkdir(parents=True, exist_ok=True)
    present = _wheels_in(folder, wanted)
    if missing := [f"{name}=={version}" for name, version in wanted.items() if name not in present]:
        command = [sys.executable, "-m", "pip", "download", "-qq", "--disable-pip-version-check"]
        command += ["--no-deps", "--only-binary=:all:", f"--dest={folder}"]
        if subprocess.call([*command, *(f"--platform={tag}" for tag in target.tags), *missing]):
            raise BuildError(
                f"pip cannot fetch the wheels for {target.platform}. Check the network; "
                "on a very new Python, try the version before it."
            )
    return _wheels_in(folder, wanted)


def _wheels_in(folder: Path, wanted: dict[str, str]) -> dict[str, Path]:
    """Removes those of other pins, or for another Python."""
    found = {}
    ours = (f"cp{sys.version_info.major}{sys.version_info.minor}", "abi3", "none")
    for path in sorted(folder.glob("*.whl")):
        name, version, _, tags = parse_wheel_filename(path.name)
        if version == Version(wanted.get(name, "0")) and any(tag.abi in ours for tag in tags):
            found[str(name)] = path
        else:
            path.unlink()
    return found


def unpack(wheel: Path, target: Target) -> None:
    folder = target.folder / LIBRARIES
    with ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name.endswith("/") or matches(name, "trim", target):
                continue
            path = Path(archive.extract(name, folder))
            if path.suffix == ".py" and not matches(name, "keep_source", target):
                _compile(path, name)


def _compile(source: Path, name: str) -> None:
    """A bundle's folder may be read-only, so Python could not keep what it compiled there."""
    with warnings.catch_warnings(action="ignore"):
        py_compile.compile(str(source), f"{source}c", name, doraise=True, optimize=1)
    source.unlink()
