"""The text of a TOML file, less what word processors and web pages do to it."""

import re
import tomllib
from pathlib import Path

from input.text_file import read_text

_PLAIN = str.maketrans("\u201c\u201d\u201e\u00a0\u202f", '"""  ')
_SINGLY_QUOTED = re.compile("[\u2018\u201a]([^\u2018\u2019\u201a\n]*)[\u2018\u2019]")


def read_toml_text(path: Path, max_bytes: int) -> str:
    """Curly quotes and no-break spaces are made plain, unless the file is valid with them."""
    text = re.sub(r"\r\n?", "\n", read_text(path, max_bytes))
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return _SINGLY_QUOTED.sub(r"'\1'", text.translate(_PLAIN))
    return text
