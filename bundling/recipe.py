"""What setup.cfg and the pins say that a bundle holds, and where the build keeps its files."""

import sys
from configparser import ConfigParser
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from assets.files import ROOT

BUILD, DIST = ROOT / "build" / "bundles", ROOT / "dist"
LIBRARIES = "lib"  # the folder in a bundle that main.py puts on the path


class BuildError(Exception):
    """Its text names the cause and the remedy."""


class Target(NamedTuple):
    system: str
    platform: str  # as wheels and build_apps name it

    @property
    def folder(self) -> Path:
        return BUILD / self.platform

    @property
    def tags(self) -> list[str]:
        """Of the wheels that it can run. pip does not work out the older ones itself."""
        if self.system == "windows":
            return [self.platform]
        _, major, minor, machine = self.platform.split("_", 3)
        older = (f"manylinux_{major}_{each}_{machine}" for each in range(int(minor), 4, -1))
        return [*older, f"manylinux2014_{machine}"]

    @property
    def markers(self) -> dict[str, str]:
        names = ("sys_platform", "platform_system", "os_name", "platform_machine")
        if self.system == "windows":
            return dict(zip(names, ("win32", "Windows", "nt", "AMD64"), strict=True))
        return dict(zip(names, ("linux", "Linux", "posix", "x86_64"), strict=True))


@cache
def setup_cfg() -> ConfigParser:
    config = ConfigParser(interpolation=None)
    config.read(ROOT / "setup.cfg", "utf-8")
    return config


def listed(key: str) -> list[str]:
    return setup_cfg()["bundling"][key].split()


def targets() -> dict[str, Target]:
    platforms = setup_cfg()["build_apps"]["platforms"].split()
    found = (Target("windows" if each.startswith("win") else "linux", each) for each in platforms)
    return {target.system: target for target in found}


def title(target: Target) -> str:
    metadata = setup_cfg()["metadata"]
    return f"{metadata['name']}-{metadata['version']}-{target.system}"


def pins(target: Target) -> dict[str, str]:
    """Each library's version. pip would judge the markers by this machine, not by the target."""
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    substitutes = dict(each.split("=") for each in listed("substitutes"))
    chosen = {}
    for line in filter(None, (line.partition("#")[0].strip() for line in lines)):
        pin = Requirement(line)
        name = canonicalize_name(pin.name)
        if name not in listed("unused") and (not pin.marker or pin.marker.evaluate(target.markers)):
            (exactly,) = pin.specifier
            chosen[substitutes.get(name, name)] = exactly.version
    return chosen


def matches(path: str, key: str, target: Target) -> bool:
    """The last pattern that fits decides, and one that starts with `!` says no."""
    for pattern in reversed(_patterns(key, target)):
        if fnmatchcase(path, pattern.lstrip("!")):
            return not pattern.startswith("!")
    return False


@cache
def _patterns(key: str, target: Target) -> list[str]:
    return [each.format(system=target.system) for each in listed(key)]


def say(text: str) -> None:
    print(f"build: {text}", file=sys.stderr, flush=True)
