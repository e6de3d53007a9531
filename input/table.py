"""The one reader of users' CSV tables, as people, spreadsheets and loggers really write them."""

import _csv
import csv
import math
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from input.errors import BadInputError
from input.table_cells import (
    Heading,
    Headings,
    Units,
    decimal_marks,
    is_doubtful,
    is_empty,
    spelled,
    unit_in,
)
from input.text_file import read_text

MAX_BYTES = 256 << 20
MAX_TITLE_LINES = 50
MAX_MAGNITUDE = 1e15

# Factors to SI for the units that a header may name, as in `t (ms)`.
TIME_UNITS = {"s": 1.0, "sec": 1.0, "seconds": 1.0, "ms": 1e-3, "us": 1e-6, "μs": 1e-6, "ns": 1e-9}
LENGTH_UNITS = {"m": 1.0, "metres": 1.0, "meters": 1.0, "cm": 1e-2, "mm": 1e-3, "in": 0.0254}
NO_UNITS: dict[str, float] = {}

_DELIMITERS = ",;\t|"
_TELLING_ROWS = 100  # from which the decimal mark is learnt
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_END = "#\x03"  # a line put after the last, which a quote that is never closed swallows
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,5})?E\+(?:09|1\d)")  # a date's seconds in a narrow column


class Table:
    """A table with a time column `t`. Names are matched whatever their case and spacing.

    `wanted` maps the other columns of interest to the units that they may have. The rest are
    ignored. The header is the first line that has `t` and one of them. A table with no times names
    one of `wanted` as its `key`, which then stands in for `t`.
    """

    def __init__(
        self, path: Path, wanted: Mapping[str, Units], example: str, key: str = "t"
    ) -> None:
        self.path, self._key = path, key
        self.line = 0  # of the row last read
        self._text = read_text(path, MAX_BYTES).rstrip("\x1a")
        self._known = {key: TIME_UNITS, **wanted}
        self._headings = Headings(self._known)
        self._skipped, self._delimiter, self._header = self._find_header(example)
        self._index: dict[str, int] = {}
        self._factor: dict[str, float] = {}
        for index, (name, unit) in enumerate(self._header):
            if name in self._index:
                raise BadInputError(f"{path} has two columns named {name}. Remove one.")
            if name:
                self._index[name], self._factor[name] = index, self._factor_of(name, unit)
        self._take_units()
        self._stray_mark = self._find_stray_mark()

    @property
    def columns(self) -> Collection[str]:
        return self._index.keys()

    def rows(self) -> Iterator[tuple[float, list[str]]]:
        """Each row with its time, or NaN. Blank rows, comments and repeated headers are skipped."""
        width, before = len(self._header), ""
        for row in self._filled_rows():
            if any(cell.strip() for cell in row[width:]):
                raise self.error(
                    f"{len(row)} cells stand under {width} headings. "
                    "With decimal commas, separate the columns by semicolons"
                )
            stamp = self.text(row, self._key)
            if stamp == before and _ROUNDED.fullmatch(stamp):
                raise self.error(
                    f"a spreadsheet has rounded {self._key} to {stamp}. "
                    "Save the table with all its digits showing"
                )
            before = stamp
            yield self.number(row, self._key), row

    def text(self, row: list[str], name: str) -> str:
        index = self._index[name]
        return row[index].strip() if index < len(row) else ""

    def number(self, row: list[str], name: str) -> float:
        """The cell in SI units, or NaN if it is empty."""
        text = self.text(row, name)
        if self._stray_mark and self._stray_mark in text and is_doubtful(text):
            raise self.error(
                f"{name} is {text}, which could be a fraction or thousands. "
                "Remove thousands separators, and keep to one decimal mark"
            )
        try:
            value = float(text)
        except ValueError:
            value = self._spelled(text, name)
        if abs(value) * self._factor[name] > MAX_MAGNITUDE and math.isfinite(value):
            raise self.error(f"{name} is {text[:30]}, which is out of range")
        return value * self._factor[name] if math.isfinite(value) else math.nan

    def error(self, problem: str) -> BadInputError:
        return BadInputError(f"{self.path}, line {self.line}: {problem}.")

    def _spelled(self, text: str, name: str) -> float:
        try:
            return spelled(text)
        except ValueError:
            problem = f"{name} is {text[:30]!r}. Write a plain number, or leave the cell empty"
            raise self.error(problem) from None

    def _factor_of(self, name: str, unit: str) -> float:
        units = self._known[name]
        if unit and units and unit not in units:
            allowed = ", ".join(units)
            raise BadInputError(f"{self.path}: {name} is in {unit[:30]!r}. Use one of {allowed}.")
        return units.get(unit, 1.0)

    def _take_units(self) -> None:
        """From the row under the header, if it names some and holds no number."""
        row = next(self._filled_rows(), [])
        units = {name: unit_in(self.text(row, name)) for name in self._index}
        numeric = any(re.match(r"\W*\d[\d\W]*$", unit) for unit in units.values())
        if not numeric and any(unit in self._known[name] for name, unit in units.items()):
            self._skipped = self.line
            self._factor |= {name: self._factor_of(name, u) for name, u in units.items() if u}

    def _find_stray_mark(self) -> str:
        """The point or the comma, if the table's fractions are written with the other."""
        rows = islice(self._filled_rows(), _TELLING_ROWS)
        used = decimal_marks(self.text(row, name) for row in rows for name in self._index)
        if not used:
            return "," if self._delimiter == "," else ""
        return "".join({".", ","} - used)

    def _filled_rows(self) -> Iterator[list[str]]:
        lines = chain(islice(self._lines(), self._skipped, None), [_END])
        reader = self._reader(lines, self._delimiter)
        self.line = self._skipped
        try:
            for row in reader:
                if row and row[-1].endswith(_END) and row != [_END]:
                    raise csv.Error("a quote is never closed")
                self.line = self._skipped + reader.line_num
                if all(map(is_empty, row)) or (row[0].lstrip()[:1] == "#" and not is_empty(row[0])):
                    continue
                if not self._repeats_header(row):
                    yield row
        except csv.Error as error:
            self.line += 1
            raise self.error(f"this is not valid CSV ({error}). Check its quotes") from error

    def _repeats_header(self, row: list[str]) -> bool:
        stamp = self.text(row, self._key).lstrip("\ufeff")
        if not (stamp[:1].isalpha() and self._headings.of(stamp)[0]):
            return False
        again = self._headings.of_row(row)
        if any(again[at : at + 1] != [self._header[at]] for at in self._index.values()):
            raise self.error("this header differs from the first. Split the file here")
        return True

    def _lines(self) -> Iterator[str]:
        return (match[0] for match in _LINE.finditer(self._text))

    @staticmethod
    def _reader(lines: Iterator[str], delimiter: str) -> "_csv.Reader":
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=False)

    def _find_header(self, example: str) -> tuple[int, str, list[Heading]]:
        for number, line in enumerate(islice(self._lines(), MAX_TITLE_LINES), start=1):
            if len(line) > csv.field_size_limit():
                break
            for delimiter in _DELIMITERS:
                header = self._headings.of_row(next(self._reader(iter([line]), delimiter)))
                names = {name for name, _ in header if name}
                if self._key in names and len(names) > 1:
                    return number, delimiter, header
        raise BadInputError(f"{self.path} has no header that Gambol knows. It needs {example}.")
