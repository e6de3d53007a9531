"""The bytes that the receiver sends; see README.md here. `firmware/protocol.h` must agree."""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

BAUD = 500_000
SYNC = b"\xa5\x5a"
VERSION = 1
PERIODS = {3: 0.005, 9: 0.0125}  # s for a frame, by the number of markers
DARK_AT, SLOT = 756e-6, 1050e-6  # s from a frame's start to its dark sample, and between samples
SENDING = 0.001  # s from a frame's last sample until it has been converted and sent
SEQUENCES = 1 << 16

FULL_SCALE = 1023
GAINS = (1, 2, 4, 8)
# A gain steps down when its largest count is above the first, and up when below the second.
TOO_BRIGHT, TOO_DIM = 920, 400

_HEADER = struct.Struct("<2sBBH")
_SAMPLE = struct.Struct("<B8H")
_CHECK = struct.Struct("<I")


class Sample(NamedTuple):
    steps: tuple[int, int]  # into GAINS, for the left camera and the right
    counts: Sequence[int]  # the left's four electrodes, then the right's


class Frame(NamedTuple):
    sequence: int
    dark: Sample
    lit: Sequence[Sample]  # one for each marker


def frame_bytes(markers: int) -> int:
    return _HEADER.size + (1 + markers) * _SAMPLE.size + _CHECK.size


def encode(frame: Frame) -> bytes:
    data = _HEADER.pack(SYNC, VERSION, len(frame.lit), frame.sequence % SEQUENCES)
    for (left, right), counts in (frame.dark, *frame.lit):
        data += _SAMPLE.pack(left | right << 4, *counts)
    return data + _CHECK.pack(zlib.crc32(data))


class Parser:
    """Finds frames in a stream that may begin anywhere, and be damaged anywhere."""

    def __init__(self) -> None:
        self.skipped = 0  # bytes that were part of no sound frame
        self.foreign_version: int | None = None  # of the last sound frame, if it is not ours
        self._buffer = bytearray()

    def feed(self, data: bytes) -> list[Frame]:
        buffer, frames, at, used = self._buffer, [], 0, 0
        buffer += data
        while (start := buffer.find(SYNC, at)) >= 0 and start + _HEADER.size <= len(buffer):
            _, version, markers, sequence = _HEADER.unpack_from(buffer, start)
            end, at = start + frame_bytes(markers), start + 1
            if markers not in PERIODS:
                continue
            if end > len(buffer):
                break
            checked = end - _CHECK.size
            if (zlib.crc32(buffer[start:checked]),) != _CHECK.unpack_from(buffer, checked):
                continue
            at, used = end, used + end - start
            self.foreign_version = None if version == VERSION else version
            if version == VERSION:
                dark, *lit = (
                    Sample((each[0] & 3, each[0] >> 4 & 3), each[1:])
                    for each in _SAMPLE.iter_unpack(buffer[start + _HEADER.size : checked])
                )
                frames.append(Frame(sequence, dark, lit))
        done = start if start >= 0 else max(at, len(buffer) - 1)
        self.skipped += done - used
        del buffer[:done]
        return frames
