"""What `calibrate` has measured: a JSON file for each input, with a table for each reader."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from app.folders import set_aside
from assets.files import replacing
from input.errors import BadInputError
from input.text_file import read_text

VERSION = 1
MAX_BYTES = 1 << 20
MAX_MAGNITUDE = 1e30


class Calibrations:
    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder, self._notify = folder, notify
        self._read: dict[str, dict[str, Any]] = {}
        self._newer: set[str] = set()

    def of(self, inputs: Iterable[str]) -> dict[str, Any]:
        """The tables of all these inputs. Where two have the same one, the first's counts."""
        return {key: table for name in [*inputs][::-1] for key, table in self._tables(name).items()}

    def save(self, name: str, tables: Mapping[str, Any]) -> Path:
        """Tables that are not given stay as they are."""
        merged, path = {**self._tables(name), **tables}, self._path(name)
        if name in self._newer:
            raise BadInputError(f"{path} is from a newer Gambol. Move it away to calibrate again.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(json.dumps({"version": VERSION, "tables": merged}, indent=2).encode())
        except OSError as error:
            raise BadInputError(f"Cannot save {path}: {error.strerror}.") from error
        self._read[name] = merged
        return path

    def _path(self, name: str) -> Path:
        return self.folder / f"{re.sub(r'[^A-Za-z0-9_-]', '_', name)[:80]}.json"

    def _tables(self, name: str) -> dict[str, Any]:
        if name not in self._read:
            try:
                self._read[name] = self._load(name) if self._path(name).exists() else {}
            except OSError as error:
                self._read[name] = {}
                self._notify(f"Cannot use {self._path(name)}: {error.strerror}.")
        return self._read[name]

    def _load(self, name: str) -> dict[str, Any]:
        path = self._path(name)
        try:
            text = read_text(path, MAX_BYTES)
            stored = json.loads(text, parse_float=_real, parse_int=_whole, parse_constant=_real)
        except (BadInputError, ValueError, RecursionError) as error:
            if isinstance(error.__cause__, OSError):
                raise error.__cause__ from None
            stored = None
        match stored:
            case {"version": int(version)} if version > VERSION:
                self._newer.add(name)
                self._notify(f"{path} is from a newer Gambol, and is left unused.")
            case {"version": int(), "tables": dict(tables)} if all(
                isinstance(table, dict) for table in tables.values()
            ):
                return tables
            case _:
                self._notify(
                    f"The calibration was damaged, and is kept as {set_aside(path)}. "
                    f"Run: gambol calibrate {name}"
                )
        return {}


def _real(text: str) -> float:
    if not abs(value := float(text)) < MAX_MAGNITUDE:  # also true of NaN
        raise ValueError("a number is out of range")
    return value


def _whole(text: str) -> int:
    _real(text)
    return int(text)
