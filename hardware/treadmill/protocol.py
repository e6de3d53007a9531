"""Our serial protocol for treadmills, which docs/treadmill.md specifies."""

from binascii import crc_hqx
from typing import NamedTuple

from input.pose import Vec2

VERSION = 1
LONGEST_LINE = 64  # bytes
SAFE, ARMED, LOCKED = "safe", "armed", "locked"
_FASTEST = 10_000  # mm/s that a report may claim


class Report(NamedTuple):
    version: int
    kind: str = ""
    state: str = LOCKED
    drive: Vec2 = (0.0, 0.0)


def line(*words: object) -> bytes:
    text = " ".join(map(str, words)).encode()
    return b"%s*%04X\n" % (text, crc_hqx(text, 0xFFFF))


def arm() -> bytes:
    return line("ARM", VERSION)


def run(drive: Vec2, acceleration: float) -> bytes:
    return line("RUN", *(round(1000 * each) for each in (*drive, acceleration)))


def stop() -> bytes:
    """After a line's end, in case the last was cut short."""
    return b"\n" + line("STOP")


class Reports:
    """Finds the controller's reports among whatever else arrives."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[Report]:
        *lines, rest = (self._rest + data).split(b"\n")
        self._rest = rest[-LONGEST_LINE:]
        return [report for each in lines if (report := _report(each[-LONGEST_LINE:]))]


def _report(raw: bytes) -> Report | None:
    text, _, check = raw[max(0, raw.rfind(b"BELT ")) :].rstrip(b"\r").rpartition(b"*")
    if check.upper() != b"%04X" % crc_hqx(text, 0xFFFF):
        return None
    try:
        name, version, *words = text.decode("ascii").split()
        if name != "BELT":
            return None
        if int(version) != VERSION:
            return Report(int(version))
        kind, state, right, forward = words
        x, y = int(right), int(forward)
    except ValueError:
        return None
    if state not in (SAFE, ARMED, LOCKED) or max(abs(x), abs(y)) > _FASTEST:
        return None
    return Report(VERSION, kind, state, (x / 1000, y / 1000))
