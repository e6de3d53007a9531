"""Lets Panda3D's `_sqlite3` load on a machine with no development packages.

It asks for libsqlite3.so, a link that only those packages make, and not for libsqlite3.so.0.
"""

import struct
from pathlib import Path

_HEADER = struct.Struct("<4s3B9x2HI3QI6H")
_SEGMENT = struct.Struct("<2I6Q")
_LOAD, _DYNAMIC, _STACK = 1, 2, 0x6474E551  # kinds of segment
_NEEDED, _HASH, _NAMES, _SYMBOLS, _NAMES_SIZE, _SYMBOL_SIZE = 1, 4, 5, 6, 10, 11  # dynamic tags
_READ_WRITE, _PAGE = 6, 0x1000


def complete(bundle: Path) -> None:
    (bundle / "libsqlite3.so").write_bytes(alias("libsqlite3.so.0"))


def alias(library: str) -> bytes:
    """An x86-64 shared library with no code or symbols, which only loads another."""
    no_symbol, no_hashes = bytes(24), struct.pack("<4I", 1, 1, 0, 0)
    names = b"\0" + library.encode() + b"\0"
    symbols_at = _HEADER.size + 3 * _SEGMENT.size
    tags_at = symbols_at + len(no_symbol + no_hashes)
    tags_size = 7 * 16
    tags = struct.pack(
        "<14Q",
        *(_NEEDED, 1, _NAMES, tags_at + tags_size, _NAMES_SIZE, len(names)),
        *(_SYMBOLS, symbols_at, _SYMBOL_SIZE, len(no_symbol), _HASH, symbols_at + len(no_symbol)),
        *(0, 0),
    )
    size = tags_at + tags_size + len(names)
    header = _HEADER.pack(
        *(b"\x7fELF", 2, 1, 1),  # 64 bits, little-endian
        *(3, 62, 1, 0),  # a shared object for x86-64, with no entry point
        *(_HEADER.size, 0, 0, _HEADER.size, _SEGMENT.size, 3, 0, 0, 0),  # three segments follow
    )
    segments = (
        _SEGMENT.pack(_LOAD, _READ_WRITE, 0, 0, 0, size, size, _PAGE),
        _SEGMENT.pack(_DYNAMIC, _READ_WRITE, tags_at, tags_at, tags_at, tags_size, tags_size, 8),
        _SEGMENT.pack(_STACK, _READ_WRITE, 0, 0, 0, 0, 0, 16),
    )
    return b"".join((header, *segments, no_symbol, no_hashes, tags, names))
