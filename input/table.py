"""The one reader of users' CSV tables, as people, spreadsheets and loggers really write them."""

import _csv
import csv
import math
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from pathlib import Path

from input.errors import BadInputError
from input.text_file import read_text

MAX_BYTES = 256 << 20
MAX_TITLE_LINES = 50
MAX_MAGNITUDE = 1e15

# Factors to SI for the units that a header may name, as in `t (ms)`.
TIME_UNITS = {"s": 1.0, "sec": 1.0, "seconds": 1.0, "ms": 1e-3, "us": 1e-6, "μs": 1e-6, "ns": 1e-9}
LENGTH_UNITS = {"m": 1.0, "metres": 1.0, "meters": 1.0, "cm": 1e-2, "mm": 1e-3, "in": 0.0254}
NO_UNITS: dict[str, float] = {}

_DELIMITERS = ",;\t|"
_TIME_NAMES = {"time": "t", "timestamp": "t", "time_stamp": "t"}
_EMPTY = frozenset({"", "nan", "na", "n/a", "#n/a", "null", "none", "-", "inf", "-inf"})
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_UNIT = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")


def _name_and_unit(cell: str) -> tuple[str, str]:
    text = cell.strip().lstrip("#\ufeff").casefold()
    unit = _UNIT.search(text)
    name = "_".join(re.findall(r"[^\W_]+", text[: unit.start()] if unit else text))
    return name, unit[1].strip() if unit else ""


class Table:
    """A table with a time column `t`. Names are matched whatever their case and spacing.

    `wanted` maps the other columns of interest to the units that they may have. The rest are
    ignored. The header is the first line that has `t` and one of them. A table with no times names
    one of `wanted` as its `key`, which then stands in for `t`.
    """

    def __init__(
        self, path: Path, wanted: Mapping[str, Mapping[str, float]], example: str, key: str = "t"
    ) -> None:
        self.path, self._key = path, key
        self.line = 0  # of the row last read
        self._text = read_text(path, MAX_BYTES)
        self._header_line, self._delimiter, header = self._find_header(wanted, example)
        self._width = len(header)
        self._index: dict[str, int] = {}
        self._factor: dict[str, float] = {}
        known = {key: TIME_UNITS, **wanted}
        for index, (name, unit) in enumerate(header):
            if name not in known:
                continue
            if name in self._index:
                raise BadInputError(f"{path} has two columns named {name}. Remove one.")
            if unit and known[name] and unit not in known[name]:
                allowed = ", ".join(known[name])
                raise BadInputError(f"{path}: {name} is in '{unit}'. Use one of {allowed}.")
            self._index[name], self._factor[name] = index, known[name].get(unit, 1.0)

    @property
    def columns(self) -> Collection[str]:
        return self._index.keys()

    def rows(self) -> Iterator[tuple[float, list[str]]]:
        """Each row with its time, or NaN. Blank rows, comments and repeated headers are skipped."""
        reader = self._reader(islice(self._lines(), self._header_line, None), self._delimiter)
        try:
            for row in reader:
                self.line = self._header_line + reader.line_num
                stamp = self.text(row, self._key)
                if not any(map(str.strip, row)) or row[0].lstrip().startswith("#"):
                    continue
                if stamp[:1].isalpha() and _name_and_unit(stamp)[0] in (self._key, *_TIME_NAMES):
                    continue
                if any(cell.strip() for cell in row[self._width :]):
                    raise self.error(
                        f"{len(row)} cells stand under {self._width} headings. "
                        "With decimal commas, separate the columns by semicolons"
                    )
                yield self.number(row, self._key), row
        except csv.Error as error:
            self.line += 1
            raise self.error(f"this is not valid CSV ({error}). Check its quotes") from error

    def text(self, row: list[str], name: str) -> str:
        index = self._index[name]
        return row[index].strip() if index < len(row) else ""

    def number(self, row: list[str], name: str) -> float:
        """The cell in SI units, or NaN if it is empty."""
        text = self.text(row, name)
        try:
            value = float(text)
        except ValueError:
            value = self._spelled(text, name)
        if abs(value) * self._factor[name] > MAX_MAGNITUDE and math.isfinite(value):
            raise self.error(f"{name} is {text}, which is out of range")
        return value * self._factor[name] if math.isfinite(value) else math.nan

    def error(self, problem: str) -> BadInputError:
        return BadInputError(f"{self.path}, line {self.line}: {problem}.")

    def _spelled(self, text: str, name: str) -> float:
        if text.casefold() in _EMPTY:
            return math.nan
        try:
            return float(text.lstrip("'").replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            problem = f"{name} is {text[:30]!r}. Write a plain number, or leave the cell empty"
            raise self.error(problem) from None

    def _lines(self) -> Iterator[str]:
        return (match[0] for match in _LINE.finditer(self._text.rstrip("\x1a")))

    @staticmethod
    def _reader(lines: Iterator[str], delimiter: str) -> "_csv.Reader":
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=False)

    def _find_header(
        self, wanted: Collection[str], example: str
    ) -> tuple[int, str, list[tuple[str, str]]]:
        for number, line in enumerate(islice(self._lines(), MAX_TITLE_LINES), start=1):
            if len(line) > csv.field_size_limit():
                break
            for delimiter in _DELIMITERS:
                header = [
                    _name_and_unit(cell) for cell in next(self._reader(iter([line]), delimiter))
                ]
                if all(name != "t" for name, _ in header):
                    header = [(_TIME_NAMES.get(name, name), unit) for name, unit in header]
                names = {name for name, _ in header}
                if self._key in names and (names - {self._key}).intersection(wanted):
                    return number, delimiter, header
        raise BadInputError(f"{self.path} has no header that Gambol knows. It needs {example}.")
