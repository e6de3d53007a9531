"""The routine that measures the air's temperature, and how the microphones sit on the head."""

import math
from typing import Any

import numpy as np

from hardware.acoustic.driver import Acoustic
from input.acoustic.signal import CHANNELS
from input.body import Body
from input.pose import Quat, Vec3, level_distance, scaled, sub, unit
from input.posture import Posture
from input.routine import StandStill
from input.skeleton import HEAD

LAP, STRIDE = 10.0, 0.25  # m
SURE = 0.3  # degrees Celsius
MIDDLE = 0.5  # m from the origin
TURNED = 0.04  # rad, beyond which the head was not still
PACE = 1.0  # m/s, of the simulated player


class RoomSurvey:
    """Ranges from many places tell the speed of sound from the delay. Both steps need all four
    speakers, so finishing also shows that the rig is wired and measured as its file says."""

    steps = 2

    def __init__(self, source: Acoustic) -> None:
        self.step, self.progress = 0, 0.0
        self.tables: dict[str, Any] = {}
        self._source = source
        self._still = StandStill(HEAD, self.message)
        self._facings: list[Quat] = []
        self._place: Vec3 | None = None
        self._walked, self._corner = 0.0, 0

    @property
    def message(self) -> str:
        return "calibrate.acoustic_ahead" if self.step else "calibrate.acoustic_walk"

    @property
    def posture(self) -> Posture:
        if not (self._place and (layout := self._source.layout)):
            return Posture()
        x, y, _ = (0, 0, 0) if self.step else layout.speakers[self._corner % CHANNELS]
        way = sub(scaled((x, y, 0.0), 0.6), (*self._place[:2], 0.0))
        if math.hypot(*way) > 1.2 * STRIDE:
            return Posture(walk=scaled(unit(way), PACE))
        self._corner += 1
        return Posture()

    def observe(self, body: Body) -> None:
        head, hearing = body.seen(HEAD), self._source.hearing
        if not (head and head.orientation and hearing.heard == CHANNELS):
            return
        moved = level_distance(head.position, self._place) if self._place else 0.0
        if not self._place or moved > STRIDE:
            self._place, self._walked = head.position, self._walked + min(moved, 2 * STRIDE)
        if not self.step:
            self.progress = min(1.0, self._walked / LAP, SURE / hearing.temperature[1])
            if self.progress == 1:
                self.step, self.progress = 1, 0.0
            return
        facings = self._facings
        turned = bool(facings) and abs(np.dot(facings[0], head.orientation)) < math.cos(TURNED / 2)
        if turned or math.hypot(*head.position[:2]) > MIDDLE:
            self._still = StandStill(HEAD, self.message)
        self._still.observe(body)
        self.progress = self._still.progress
        if not self.progress:
            facings.clear()
        facings.append(head.orientation)
        if self._still.step:
            self._finish(hearing.temperature[0])

    def _finish(self, temperature: float) -> None:
        from scipy.spatial.transform import Rotation

        mount = Rotation.from_quat(self._facings, scalar_first=True).mean().as_rotvec()
        table = {"temperature_c": round(temperature, 2), "mount": mount.round(4).tolist()}
        self.step, self.tables = self.steps, {self._source.name: table}
