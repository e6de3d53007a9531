"""What `calibrate` needs of a routine, and the ones that serve many inputs. They draw nothing."""

import math
from collections.abc import Mapping
from typing import Any, Protocol

from input.body import Body
from input.pose import Vec3
from input.posture import Posture


class Routine(Protocol):
    @property
    def steps(self) -> int: ...
    @property
    def step(self) -> int:
        """From 0, and equal to `steps` when it is done."""

    @property
    def progress(self) -> float:
        """Of this step, from 0 to 1."""

    @property
    def message(self) -> str:
        """The key of what to tell the player."""

    @property
    def posture(self) -> Posture:
        """What someone who follows the message does."""

    @property
    def tables(self) -> Mapping[str, Any]:
        """What to store, once it is done."""

    def observe(self, body: Body) -> None: ...


class StandStill:
    """Waits until a joint has stayed in one place, and stores that place if given a table."""

    SECONDS, WANDER = 2.0, 0.08  # s, m
    steps, posture = 1, Posture()

    def __init__(self, joint: str, message: str, table: str | None = None) -> None:
        self.message, self.step, self.progress = message, 0, 0.0
        self.tables: dict[str, Any] = {}
        self._joint, self._table = joint, table
        self._since: tuple[float, Vec3] | None = None

    def observe(self, body: Body) -> None:
        part = body.seen(self._joint)
        if not (part and self._since and math.dist(part.position, self._since[1]) < self.WANDER):
            self._since = (body.t, part.position) if part else None
        self.progress = min(1.0, (body.t - self._since[0]) / self.SECONDS) if self._since else 0.0
        if part and self.progress == 1:
            self.step = 1
            x, y, _ = part.position
            self.tables = {self._table: {"x": round(x, 3), "y": round(y, 3)}} if self._table else {}
