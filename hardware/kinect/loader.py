"""Loads pykinect2 0.1.0, which no longer imports as it is, by mending its text in memory."""

import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from input.errors import MissingDeviceError

PACKAGE = "pykinect2"
REINSTALL = "Run: pip install --force-reinstall pykinect2==0.1.0"


class Mend(NamedTuple):
    old: str
    new: str
    hits: int


# In the order of loading.
MENDS = {
    "PyKinectV2": (
        Mend("sizeof(tagSTATSTG) == 72", "sizeof(tagSTATSTG) in (72, 80)", 1),
        Mend("from comtypes import _check_version; _check_version('')", "", 1),
        Mend("INT_PTR = c_int", "INT_PTR = c_ssize_t", 1),
    ),
    "PyKinectRuntime": (
        Mend("time.clock()", "time.perf_counter()", 9),
        Mend("numpy.object", "object", 2),
        # Without `self.`, one frame is new for ever.
        Mend(" _last_color_frame_access =", " self._last_color_frame_access =", 3),
        Mend(" _last_body_frame_access =", " self._last_body_frame_access =", 1),
    ),
}


def mended(name: str, text: str, mends: Sequence[Mend]) -> str:
    for old, new, hits in mends:
        if (found := text.count(old)) != hits:
            raise MissingDeviceError(
                f"{PACKAGE} is not 0.1.0 as published: {name}.py has {old.strip()!r} "
                f"{found} times, not {hits}.\n{REINSTALL}"
            )
        text = text.replace(old, new)
    return text


def sources() -> dict[Path, str]:
    """The mended text of each module. Nothing is imported."""
    spec = importlib.util.find_spec(PACKAGE)
    if spec is None or spec.origin is None:
        raise MissingDeviceError(f"{PACKAGE} is not installed. {REINSTALL}")
    texts = {}
    for name, mends in MENDS.items():
        path = Path(spec.origin).with_name(f"{name}.py")
        try:
            texts[path] = mended(name, path.read_text("latin-1"), mends)
        except OSError as error:
            raise MissingDeviceError(f"Cannot read {path}: {error.strerror}. {REINSTALL}") from None
    return texts


def load() -> ModuleType:
    """PyKinectRuntime, which also holds all of PyKinectV2's names."""
    for path, text in sources().items():
        name = f"{PACKAGE}.{path.stem}"
        if name not in sys.modules:
            module = ModuleType(name)
            module.__file__ = str(path)
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
            sys.modules[name] = module
            setattr(importlib.import_module(PACKAGE), path.stem, module)
    return sys.modules[name]
