"""The supervisor's log: a few files of limited size, which a full disk merely stops."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

FILE_BYTES = 1 << 20
OLD_FILES = 4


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
