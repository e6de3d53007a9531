"""An X server with no screen."""

import os
import subprocess
from contextlib import contextmanager


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def xvfb(folder):
    """Gives the value for DISPLAY. The screen is kept in the folder, as `Xvfb_screen0`.

    It is never :0, which Panda3D falls back to in tests that are meant to have no display.
    """
    options = ["-displayfd", "1", "-screen", "0", "800x600x24", "-noreset", "-fbdir", folder]
    first = 200 + os.getpid() % 5000
    for number in range(first, first + 20):
        command = ["Xvfb", f":{number}", *options]
        with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            if server.stdout.readline():
                yield f":{number}"
                return
    raise OSError("Xvfb does not start.")
