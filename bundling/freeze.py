"""Runs Panda3D's build_apps, which freezes Gambol, Panda3D and the standard library."""

import logging
import pkgutil
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import setuptools
from direct.dist.commands import build_apps

from assets.files import ROOT
from bundling.recipe import BUILD, Target, matches

_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_LINUX_CONFIGURATION = "_sysconfigdata__linux_x86_64-linux-gnu"  # build_apps misspells it


def freeze(target: Target, panda3d: Path) -> None:
    """Empties the target's folder first. It changes the state of its process, so give it one."""
    staged = BUILD.with_name("staged")  # build_apps copies no file from under its own folder
    shutil.rmtree(staged, ignore_errors=True)
    log = (BUILD / f"{target.platform}.log").open("w", encoding="utf-8")
    with log, redirect_stdout(log), redirect_stderr(log):
        logging.basicConfig(stream=log, format="%(message)s")
        with chdir(ROOT):  # What the wheel would hold is what the bundle holds.
            setuptools.setup(script_args=["build_py", f"--build-lib={staged}"])
        source = staged / "gambol"
        for name in ("setup.cfg", "README.md"):
            shutil.copy(ROOT / name, source)
        standard = {name: not matches(name, "trim_modules", target) for name in _standard_modules()}
        wanted = [name for name, kept in standard.items() if kept]
        wanted += [_LINUX_CONFIGURATION] * (target.system == "linux")

        class BuildApps(build_apps):
            def download_wheels(self, platform: str) -> list[str]:
                return [str(panda3d)]

            def build_runtimes(self, platform: str, use_wheels: bool) -> None:
                # So that none of this machine's own packages is frozen.
                sys.path[:] = [str(source), _STANDARD_LIBRARY]
                super().build_runtimes(platform, use_wheels)

        options: dict[str, Any] = {
            "include_modules": {"*": [*wanted, *(set(modules_in(source)) - {"main"})]},
            "exclude_modules": {"*": [name for name in standard if name not in wanted]},
            "strip_docstrings": False,  # They are the command line's help.
        }
        with chdir(source):
            setuptools.setup(
                script_args=[
                    *("build_apps", f"--platforms={target.platform}", f"--build-base={BUILD}"),
                    f"--requirements-path={ROOT / 'requirements.txt'}",
                ],
                cmdclass={"build_apps": BuildApps},
                options={"build_apps": options},
            )


def modules_in(folder: Path, prefix: str = "") -> Iterator[str]:
    for module in pkgutil.iter_modules([str(folder)]):
        if module.name != "__main__":
            yield prefix + module.name
        if module.ispkg:
            yield from modules_in(folder / module.name, f"{prefix}{module.name}.")


def _standard_modules() -> Iterator[str]:
    """All of them, since the freezer does not see what the other libraries import."""
    for name in sorted(sys.stdlib_module_names - {"site"}):  # build_apps writes its own
        yield name
        yield from modules_in(Path(_STANDARD_LIBRARY, name), f"{name}.")
