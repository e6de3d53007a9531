"""Builds the standalone bundles, tries them, and packs them into dist/."""

import argparse
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from assets.files import ROOT
from bundling import archive, bake, libraries, licences, linux, windows
from bundling.freeze import freeze
from bundling.recipe import BUILD, BuildError, Target, say, targets
from input.errors import MissingDeviceError


def assemble(target: Target, pool: Executor) -> None:
    say(f"{target.system}: fetching the libraries")
    wheels = libraries.fetch(target)
    say(f"{target.system}: freezing")
    with _processes(1) as own:
        own.submit(freeze, target, wheels["panda3d"]).result()
    say(f"{target.system}: adding the libraries")
    others = [wheel for name, wheel in wheels.items() if name != "panda3d"]
    others.sort(key=lambda wheel: -wheel.stat().st_size)
    list(pool.map(libraries.unpack, others, repeat(target)))
    licences.gather(wheels, target.folder)
    lacking = None
    if target.system == "linux":
        linux.complete(target.folder)
    elif not windows.complete(target.folder):
        lacking = windows.REDISTRIBUTABLE
    archive.write_note(target, lacking)


def try_out(target: Target) -> None:
    """build_apps reports success even for a bundle that cannot start."""
    if sys.platform != "linux" or (target.system == "windows" and "GAMBOL_WINE" not in os.environ):
        say(f"{target.system}: NOT TRIED. That takes Linux, and for Windows GAMBOL_WINE as well.")
        return
    say(f"{target.system}: trying it")
    workers = "logical" if target.system == "linux" else "0"
    pytest = [sys.executable, "-m", "pytest", "-q", "-n", workers, "--maxprocesses", "4"]
    env = os.environ | {"GAMBOL_BUNDLE": str(target.folder)}
    if subprocess.call([*pytest, "tests/bundle"], cwd=ROOT, env=env):
        raise BuildError(f"The bundle in {target.folder} fails its tests, and was not packed.")


def build(chosen: list[Target], packed: bool) -> None:
    BUILD.mkdir(parents=True, exist_ok=True)
    with _processes(None) as pool:
        baking = pool.submit(bake.bake)
        for target in chosen:
            assemble(target, pool)
        say("baking")
        for target in chosen:
            bake.ship(baking.result(), target.folder)
        for target in chosen:
            try_out(target)
        for path in pool.map(archive.pack, chosen) if packed else (each.folder for each in chosen):
            print(f"{path.relative_to(ROOT)}  {_megabytes(path)} MB")


def _processes(count: int | None) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def _megabytes(path: Path) -> int:
    return round(sum(each.stat().st_size for each in (path, *path.rglob("*"))) / 1e6)


def main() -> int:
    known = targets()
    parser = argparse.ArgumentParser("python3 run build", description=__doc__)
    parser.add_argument("system", nargs="?", choices=known, help="left out, all of them")
    parser.add_argument("--no-archive", action="store_true", help=f"leave them unpacked in {BUILD}")
    asked = parser.parse_args()
    try:
        build([known[asked.system]] if asked.system else [*known.values()], not asked.no_archive)
    except (BuildError, MissingDeviceError, OSError) as error:
        say(str(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
