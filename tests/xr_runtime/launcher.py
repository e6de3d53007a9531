"""Runs a scenario in a process of its own, and fails on whatever went wrong there.

A scenario is a generator at the top level of a test file. It takes a `Scenario` and is resumed
after each frame of the app; when it returns, the app quits. `functools.partial` adds arguments.
A plain function runs in place of the app.
"""

import inspect
import json
import os
import pickle
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from tests.xr_runtime.headset import Headset

HERE = Path(__file__).parent
VALIDATION = "XR_APILAYER_LUNARG_core_validation"
# Lines of the validation layer, Xlib and the loader under Wine, which are not the app's.
CHATTER = r"(?m)^(Core Validation output type|Xlib: |.*XR_API_LAYER_PATH is being ignored).*\n"
LONGEST_RUN = 400  # s


class Finished(NamedTuple):
    value: Any  # that the scenario returned
    headset: Headset
    stdout: str
    stderr: str
    violations: list


class Native:
    """This machine's Python and compiler. `tests/wine` has the same for Windows."""

    compiler, library = "gcc", "shim.so"

    def path(self, path):
        return str(path)

    def python(self, env):
        """The command, and the environment to run it in."""
        return [sys.executable], env


def build_shim(folder, system):
    library = folder / system.library
    command = [system.compiler, "-shared", "-fPIC", "-Wall", "-o", library, HERE / "shim.c"]
    subprocess.run(command, check=True)
    manifest = {"file_format_version": "1.0.0", "runtime": {"library_path": system.path(library)}}
    (folder / "runtime.json").write_text(json.dumps(manifest))
    return library


class Launcher:
    def __init__(self, folder, shim, display, system):
        self.folder, self._shim, self._display, self._system = folder, shim, display, system

    def __call__(
        self, scenario, *arguments, status=0, env=None, strict=True, validate=True, **options
    ):
        """Options are `Headset`'s. Unless `strict`, violations are only returned."""
        folder, path = self.folder, self._system.path
        report, log = folder / "report.pickle", folder / "validation.txt"
        for stale in (report, log):
            stale.unlink(missing_ok=True)
        order = SimpleNamespace(
            scenario=scenario and self._named(partial(scenario)),
            arguments=[str(each) for each in arguments],
            headset=Headset(**options),
            shim=path(self._shim),
            report=path(report),
        )
        (folder / "order.pickle").write_bytes(pickle.dumps(order))
        ours = {
            "DISPLAY": self._display,
            "PYTHONPATH": path(HERE.parents[1]),
            "XR_RUNTIME_JSON": path(self._shim.with_name("runtime.json")),
            "XR_ENABLE_API_LAYERS": VALIDATION if validate else "",
            "XR_CORE_VALIDATION_EXPORT_TYPE": "text",
            "XR_CORE_VALIDATION_FILE_NAME": path(log),
        }
        python, env = self._system.python(os.environ | ours | (env or {}))
        process = subprocess.run(
            [*python, "-m", "tests.xr_runtime.child", "order.pickle"],
            cwd=folder,
            env=env,
            input="",
            capture_output=True,
            text=True,
            errors="replace",
            timeout=LONGEST_RUN,
        )
        output = process.stdout + process.stderr
        assert report.exists(), f"It ended with status {process.returncode}.\n{output}"
        headset, value, failure, finished = pickle.loads(report.read_bytes())
        violations = list(dict.fromkeys(headset.violations))
        logged = log.read_text() if log.exists() else ""
        if complaints := re.sub(r".*VALID_DEBUG.*", "", logged).strip():
            violations.append(complaints[:3000])
        if validate and headset.states and not logged:
            violations.append("The validation layer was not loaded.")
        assert not (strict and violations), "\n".join([*violations, failure or "", output])
        assert not failure, f"{failure}\n{output}"
        assert process.returncode == status, output
        assert "Traceback" not in process.stderr, output
        assert finished, f"The app ended before the scenario did.\n{output}"
        stdout, stderr = (re.sub(CHATTER, "", each) for each in (process.stdout, process.stderr))
        return Finished(value, headset, stdout, stderr, violations)

    def _named(self, scenario):
        file = self._system.path(inspect.getfile(scenario.func))
        return file, scenario.func.__name__, scenario.args, scenario.keywords
