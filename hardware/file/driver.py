"""Hands over the rows of a body table as their times come."""

from bisect import bisect_right
from pathlib import Path

from input.body import Body
from input.body_table import BodyTable
from input.errors import BadInputError
from input.source import READY, Health, Output, SourceContext, Status


class BodyFile:
    live = False

    def __init__(self, argument: str, context: SourceContext) -> None:
        if not argument:
            raise BadInputError("Name the table to play, as in --input file:body.csv.")
        if context.performer:
            raise BadInputError("The bot cannot act through a file. Drop --autoplay or the file.")
        path = Path(argument).expanduser()
        self._table = BodyTable(path)
        self._clock = context.clock
        self._ended = Status(Health.ENDED, f"{path.name} has played to its end.")
        self._offset = 0.0  # from the table's time to the clock's
        self._next = 0
        self.provides = self._table.provides

    def start(self) -> None:
        self._offset = self._clock.now() - self._table.times[0]
        self._next = 0

    def stop(self) -> None:
        """The file was closed once it had been read."""

    def status(self) -> Status:
        return self._ended if self._next == len(self._table.times) else READY

    def poll(self) -> list[Body]:
        times = self._table.times
        first = self._next
        self._next = bisect_right(times, self._clock.now() - self._offset, lo=first)
        return [
            self._table.body(row, times[row] + self._offset) for row in range(first, self._next)
        ]

    def send(self, output: Output) -> None:
        """A recording takes no outputs."""
