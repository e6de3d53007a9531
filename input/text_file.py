"""Reads a text file in whichever encoding an editor, logger or spreadsheet saved it."""

import codecs
from pathlib import Path

from input.errors import BadInputError

_SNIFF_BYTES = 4096


def read_text(path: Path, max_bytes: int) -> str:
    try:
        too_large = path.stat().st_size > max_bytes
        with path.open("rb") as file:
            data = b"" if too_large else file.read(max_bytes + 1)
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if too_large or len(data) > max_bytes:
        raise BadInputError(f"{path} is larger than the limit of {max_bytes >> 20} MB.")
    start = data[:_SNIFF_BYTES]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > 0.9 * len(high_bytes):
            return data.decode(encoding, errors="replace")
    if 0 in start:
        raise BadInputError(f"{path} is not a text file. Save it as plain text, such as CSV.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
