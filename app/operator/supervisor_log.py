"""The supervisor's log, in files and on the terminal. Trouble with either only loses lines."""

import logging
import queue
import sys
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_BYTES = 1 << 20
OLD_FILES = 4
_ECHO_LINES = 1000  # that may wait for the terminal
_ECHO_SECONDS = 2.0  # that they may take at the end


class Echo:
    """Prints on a thread, since a terminal can block: Windows' does while text is selected."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_ECHO_LINES)
        self._thread = threading.Thread(target=self._print, daemon=True)
        self._thread.start()

    def write(self, line: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def close(self) -> None:
        self.write(None)
        self._thread.join(_ECHO_SECONDS)

    def _print(self) -> None:
        while (line := self._lines.get()) is not None:
            with suppress(OSError, ValueError):
                print(line, file=sys.stderr, flush=True)


class RotatingLog(RotatingFileHandler):
    def __init__(self, path: Path, file_bytes: int = FILE_BYTES) -> None:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
        super().__init__(path, "a", file_bytes, OLD_FILES, "utf-8", delay=True, errors="replace")
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s"))

    def write(self, line: str) -> None:
        """From any thread."""
        self.handle(logging.makeLogRecord({"msg": line}))

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """Drop the line, and open the file afresh for the next."""
        stream, self.stream = self.stream, None
        if stream:
            with suppress(OSError):
                stream.close()
