"""What is checked from within a bundle. The argument names the check, which prints JSON."""

import json
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from assets.wording import LANGUAGES, Messages
from hardware.openxr.library import leave_out_python_layers


def imports():
    """Those of the statements in imports.json that fail."""
    leave_out_python_layers()
    failures = {}
    for statement in json.loads(Path("imports.json").read_text("utf-8")):
        try:
            exec(statement, {})
        except Exception as error:
            failures[statement] = repr(error)
    return failures


def parts():
    import sounddevice
    from python_plug_in import square

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        squared = pool.submit(square, 12).result()
    return {
        "loader": sys.modules["assets.wording"].__loader__.__name__,
        "worker": squared,
        "texts": {each: Messages(each)._texts for each in LANGUAGES},
        "portaudio": sounddevice.get_portaudio_version()[1],
    }


def look_round(vr):
    from tests.headset.sight import sees_truly

    yield from vr.until(lambda: vr.playing)
    yield from sees_truly(vr)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
