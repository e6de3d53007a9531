"""What a table's cells may say: numbers as spreadsheets show them, and headings with units."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence

Units = Mapping[str, float]  # factors to SI
Heading = tuple[str, str]  # a name and its unit

_TIME_NAMES = ("time", "timestamp")
_EMPTY = frozenset({"", "nan", "na", "n/a", "null", "none", "-", "inf", "-inf"})
_FORMULA_ERROR = re.compile(r"#(n/a|nv|div/0!|(value|wert|ref|bezug|num|zahl|null)!|name\?)")
_UNIT = re.compile(r"[(\[]([^()\[\]]*)[)\]]$")
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([.,'\u2019\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DOUBTFUL = re.compile(r"[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}")
_FRACTION = re.compile(r"[-+\u2212]?\d*([.,])\d+")


def is_empty(cell: str) -> bool:
    """A formula that failed has no value either."""
    text = cell.strip().casefold()
    return text in _EMPTY or bool(_FORMULA_ERROR.fullmatch(text))


def is_doubtful(cell: str) -> bool:
    """Whether it could be a fraction or a whole number, as 1,250 could."""
    return bool(_DOUBTFUL.fullmatch(cell))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """Those of the cells that leave no doubt."""
    fractions = filter(None, map(_FRACTION.fullmatch, cells))
    return {each[1] for each in fractions if not is_doubtful(each[0])}


def spelled(cell: str) -> float:
    """A number that `float` does not take, or NaN for none. Raises ValueError."""
    if is_empty(cell):
        return math.nan
    text = cell.lstrip("'").replace("\N{MINUS SIGN}", "-")
    if not is_doubtful(text) and (groups := _GROUPED.fullmatch(text)):
        return float(f"{groups[1].replace(groups[2], '')}.{groups[3] or 0}")
    return float(text.replace(",", "."))


def unit_in(cell: str) -> str:
    """Of a cell in a row of units, such as `[mm]`."""
    return "" if is_empty(cell) else cell.casefold().strip().strip("()[] ")


class Headings:
    """Knows `head_x (mm)` as `Head X [mm]`, `HeadX (mm)` and `head_x_mm` too."""

    def __init__(self, known: Mapping[str, Units]) -> None:
        self._known = known
        self._names = {name.replace("_", ""): name for name in known}
        self._names |= dict.fromkeys(_TIME_NAMES if "t" in known else (), "t")

    def of(self, cell: str) -> Heading:
        """The name is empty unless it is known."""
        return self._ranked(cell)[1]

    def of_row(self, cells: Sequence[str]) -> list[Heading]:
        """A column yields to one that is named more exactly, as `time` does to `t`."""
        ranked = [self._ranked(cell) for cell in cells]
        best = {name: rank for rank, (name, _) in sorted(ranked, reverse=True)}
        return [each if rank == best[each[0]] else ("", "") for rank, each in ranked]

    def _ranked(self, cell: str) -> tuple[int, Heading]:
        text = cell.strip().casefold()
        unit = _UNIT.search(text)
        words = re.findall(r"[^\W_]+", text[: unit.start()] if unit else text)
        if name := self._names.get("".join(words)):
            return int(name != "_".join(words)), (name, unit[1].strip() if unit else "")
        name = self._names.get("".join(words[:-1]))
        if name and not unit and words[-1] in self._known[name]:
            return 2, (name, words[-1])
        return 0, ("", "")
