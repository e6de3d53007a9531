"""The ways in which the fuzzer damages a sample."""

import re
import struct
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

Damage = Callable[[bytes, Random], bytes]

_WHOLE = (0, 1, 2, 3, -1, -2, 127, 255, 256, 32767, 65535, 1 << 20, 2**31 - 1, -(2**31))
_REAL = (0.0, 1.0, -1.0, 1e-30, 1e5, -1e5, 3e38, float("inf"), float("nan"))
_NUMBERS = (
    *(b"0", b"0.0", b"1", b"2", b"-1", b"-0.0", b"0.001", b"99", b"1e-320", b"1e5", b"-99999"),
    *(b"1e14", b"1e200", b"1e308", b"1e999", b"nan", b"NaN", b"inf", b"9" * 400, b"9" * 5000),
)
_VALUES = (
    *(b"", b'""', b"null", b"true", b"[]", b"{}", b"[[]]", b"[1]", b'"x"', b'"~x"', b'"\\u0000"'),
    *(b'"\\ud800"', b"1979-05-27", b"#N/A", b"[" * 3000, b"x" * 5000, "\u00b2\u0663".encode()),
)
_MARKS = b"\"',;\t\r\n#=[]{}().\\ \0\xff"
_NUMBER = re.compile(rb"-?\d[\d.]*")
_TOKEN = re.compile(rb'"[^"\n]*"|\[[^\[\]]*\]|[\w.-]+')


class Target(NamedTuple):
    samples: Sequence[bytes]
    read: Callable[[bytes], object]
    damage: Damage
    cases: int  # for a few seconds in all


def binary(data: bytes, chance: Random) -> bytes:
    """One to four changes: a bit, an extreme number, or a stretch lost, repeated or made noise."""
    changed = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 4))):
        at, span = chance.randrange(len(changed) + 1), 1 << chance.randrange(6)
        match chance.randrange(12):
            case 0 | 1 | 2 if at < len(changed):
                changed[at] ^= 1 << chance.randrange(8)
            case 3 | 4 | 5 | 6:
                number = _extreme(chance, chance.choice("<>"))[: chance.choice((1, 2, 4, 4))]
                changed[at : at + len(number)] = number
            case 7:
                del changed[at : at + span]
            case 8:
                changed[at:at] = changed[at : at + span] * chance.choice((1, 2, 300))
            case 9:
                del changed[at:]
            case _:
                changed[at : at + span] = chance.randbytes(span)
    return bytes(changed)


def words(data: bytes, chance: Random) -> bytes:
    """Extreme numbers in a table of little-endian words, which keeps its length."""
    changed = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 4)) * (len(data) >= 4)):
        at = 4 * chance.randrange(len(data) // 4)
        changed[at : at + 4] = _extreme(chance, "<")
    return bytes(changed)


def text(data: bytes, chance: Random) -> bytes:
    """One to three changes: a value for an awkward one, a stray mark, or a line moved."""
    for _ in range(chance.choice((1, 1, 2, 3))):
        match chance.randrange(10):
            case 0 | 1 | 2 | 3:
                data = _replaced(data, _NUMBER, _NUMBERS, chance)
            case 4 | 5:
                data = _replaced(data, _TOKEN, _VALUES + _NUMBERS, chance)
            case 6:
                data = _replaced(data, _TOKEN, _TOKEN.findall(data), chance)
            case 7:
                at = chance.randrange(len(data) + 1)
                data = data[:at] + bytes([chance.choice(_MARKS)]) + data[at:]
            case 8:
                lines = data.split(b"\n")
                lines[chance.randrange(len(lines))] = chance.choice((b"", *lines))
                data = b"\n".join(lines)
            case _:
                data = binary(data, chance)
    return data


def _extreme(chance: Random, order: str) -> bytes:
    code, values = chance.choice((("i", _WHOLE), ("f", _REAL)))
    return struct.pack(order + code, chance.choice(values))


def _replaced(data: bytes, what: re.Pattern[bytes], by: Sequence[bytes], chance: Random) -> bytes:
    if not (found := list(what.finditer(data))):
        return data
    start, end = chance.choice(found).span()
    return data[:start] + chance.choice(by) + data[end:]
