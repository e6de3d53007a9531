"""An X server with no screen."""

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
    """Gives the value for DISPLAY. The screen is kept in the folder, as `Xvfb_screen0`."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x600x24",
        "-noreset",
        "-fbdir",
        folder,
    ]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
