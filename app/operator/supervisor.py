"""Keeps another Gambol running: starts it again after a crash or a hang, and logs what it says.

The app shows that it lives by a line on its stderr, which needs no disk, no socket and no fork.
"""

import faulthandler
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import IO, NamedTuple

from app.folders import user_folders
from app.operator.supervisor_log import Echo, RotatingLog
from app.operator.visit_log import Incident, VisitLog

SUPERVISED = "GAMBOL_SUPERVISED"  # in the app's environment: the seconds that count as a hang
BEAT_SECONDS = 1.0
_BEAT, _FAREWELL = b"\x06", b"\x04"  # each at the end of a line
_LONGEST_LINE = 4096  # bytes
_REFUSALS = (2, 3)  # exit statuses: a bad file, and a missing device
_LOOK_SECONDS = 0.1


class Patience(NamedTuple):
    """All in seconds."""

    start: float = 120.0  # until the first frame
    hang: float = 20.0  # between frames
    stop: float = 5.0  # for an app that has been asked to end
    steady: float = 30.0  # of running, after which earlier failures are forgotten
    first_wait: float = 0.25  # which doubles with each failure in a row
    longest_wait: float = 2.0  # after an app that did come up
    longest_blind_wait: float = 30.0  # after one that never drew a frame


USUAL = Patience()
SIMULATED = Patience(hang=120.0)  # On that clock a frame waits for each bake.


class Heartbeat:
    """The app's side. With no supervisor it does nothing."""

    def __init__(self) -> None:
        self._hang = float(os.environ.get(SUPERVISED) or 0)
        self._due = 0.0
        if self._hang:
            faulthandler.enable(2)

    def beat(self) -> bool:
        """Once a frame. False if the supervisor has gone, so that the app should end too."""
        if self._hang and (now := time.monotonic()) >= self._due:
            self._due = now + min(BEAT_SECONDS, self._hang / 4)
            # Just before a hung app is killed, it says where each thread stands.
            faulthandler.dump_traceback_later(self._hang * 0.8, file=2)
            return _send(_BEAT)
        return True

    def farewell(self) -> None:
        """The app is meant to end, so it stays ended even if it stumbles on its way out."""
        if self._hang:
            _send(_FAREWELL)


def _send(mark: bytes) -> bool:
    try:
        return bool(os.write(2, mark + b"\n"))
    except OSError:
        return False


def is_supervised() -> bool:
    return bool(os.environ.get(SUPERVISED))


class _App:
    def __init__(
        self, command: Sequence[str], patience: Patience, hear: Callable[[str], None]
    ) -> None:
        self._patience, self._hear = patience, hear
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {SUPERVISED: str(patience.hang), "PYTHONIOENCODING": "utf-8"},
        )
        self.pid = self._process.pid
        self.up_at: float | None = None
        self.leaving = False
        self._beats = 0
        self._reader = threading.Thread(target=self._read, args=[self._process.stderr], daemon=True)
        self._reader.start()

    def watch(self) -> int | None:
        """The exit status, or None if it hangs."""
        beats, silent = 0, 0.0
        while silent < (self._patience.hang if beats else self._patience.start):
            with suppress(subprocess.TimeoutExpired):
                return self._process.wait(_LOOK_SECONDS)
            # Counted rather than read off a clock, so that a machine's sleep is no hang.
            beats, silent = self._beats, 0.0 if self._beats != beats else silent + _LOOK_SECONDS
        self._process.kill()
        return None

    def close(self) -> None:
        self._process.terminate()
        for _ in range(2):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(self._patience.stop)
            self._process.kill()
        self._reader.join(1.0)

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(_LONGEST_LINE):
                if (text := line.rstrip(b"\r\n")).endswith(_BEAT):
                    if self.up_at is None:
                        self.up_at = time.monotonic()
                        self._hear("gambol: The kiosk is up.")
                    self._beats += 1
                self.leaving |= text.endswith(_FAREWELL)
                if text := text.rstrip(_BEAT + _FAREWELL):
                    self._hear(text.decode(errors="replace"))


def supervise(command: Sequence[str], patience: Patience = USUAL) -> int:
    """Returns when the app ends by its own wish, or refuses to start the very first time."""
    folder = user_folders().data
    with closing(RotatingLog(folder / "logs" / "kiosk.log")) as log, closing(Echo()) as echo:

        def hear(line: str) -> None:
            log.write(line)
            echo.write(line)

        wait, first = 0.0, True
        while True:
            try:
                app = _App(command, patience, hear)
            except OSError as error:
                if first:
                    raise
                ran, cause = None, f"could not be started: {error.strerror}"
            else:
                with closing(app):
                    hear(f"gambol: Started process {app.pid}.")
                    status = app.watch()
                status = 0 if app.leaving else status
                ran = None if app.up_at is None else time.monotonic() - app.up_at
                if status == 0 or (first and ran is None and status in _REFUSALS):
                    log.write(f"gambol: The kiosk ended with status {status}.")
                    return status or 0
                cause = _cause(status)
            wait, first = next_wait(wait, ran, patience), False
            hear(f"gambol: The kiosk {cause}. Starting it again in {wait:g} s.")
            with closing(VisitLog(folder, log.write)) as visits:
                visits.note(Incident.RESTART, f"The kiosk {cause}.")
            time.sleep(wait)


def next_wait(last: float, ran: float | None, patience: Patience) -> float:
    """`ran` is the seconds from the app's first frame to its end, or None if it drew none."""
    if ran is not None and ran >= patience.steady:
        return patience.first_wait
    longest = patience.longest_blind_wait if ran is None else patience.longest_wait
    return min(longest, max(patience.first_wait, 2 * last))


def _cause(status: int | None) -> str:
    if status is None:
        return "hung"
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status:#x}" if status > 255 else f"ended with status {status}"
