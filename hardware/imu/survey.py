"""The routine that finds which sensor is where, as the wearer holds a few poses."""

import math
from typing import Any

from hardware.imu.driver import Imu
from hardware.imu.rig import SimulatedLink
from input.body import Body
from input.imu.mounting import POSES, TILTED, find_mounts, tilt, to_table
from input.imu.reading import PLACES
from input.pose import ZERO, Vec3, add, lerp
from input.posture import Posture

READING_SECONDS = 2.0  # for which a pose is asked before it can be taken
HOLD_SECONDS = 1.5
PATIENCE = 10.0  # s, after which a pose is taken though no sensor has tilted: none is worn there
SMOOTHING = 0.25  # s
WOBBLE = math.radians(5)  # which leaves room for standing on one leg
CHANGED = 1.5 * TILTED

_Pose = dict[str, Vec3]  # which way is up for each sensor


class PoseSurvey:
    steps, posture = len(POSES), Posture()

    def __init__(self, source: Imu) -> None:
        self.progress = 0.0
        self.tables: dict[str, Any] = {}
        self.places: list[str] = []  # at which sensors were found
        self._source = source
        self._taken: list[_Pose] = []
        self._smooth: _Pose = {}
        self._held: _Pose = {}  # as the hold began
        self._sum: _Pose = {}
        self._t: float | None = None
        self._asked = self._still = 0.0  # s
        self._failed = False
        self._ask()

    @property
    def step(self) -> int:
        return len(self._taken)

    @property
    def message(self) -> str:
        return f"calibrate.imu_{'again' if self._failed and not self.step else POSES[self.step]}"

    def observe(self, body: Body) -> None:
        dt, self._t = (0.0 if self._t is None else body.t - self._t), body.t
        if not self._source.listening:
            self._held, self.progress = {}, 0.0
            return
        self._asked += dt
        now = {name: reading.accel for name, reading in self._source.heard.items()}
        for name, up in now.items():
            self._smooth[name] = lerp(self._smooth.get(name, up), up, dt / (SMOOTHING + dt))
        steady = self._held.keys() == now.keys() and self._from(self._held) < WOBBLE
        if not (steady and self._adopted):
            self._held, self._still, self._sum = dict(self._smooth), 0.0, {}
        self._still += dt
        self._sum = {name: add(self._sum.get(name, ZERO), up, dt) for name, up in now.items()}
        self.progress = min(1.0, self._still / HOLD_SECONDS)
        if self.progress == 1:
            self._take()
            self._ask()

    @property
    def _adopted(self) -> bool:
        """Whether the wearer seems to have gone into the pose that is asked."""
        if self._asked < READING_SECONDS * (1 if self._taken else 2):
            return False
        others = self._taken[:1] + self._taken[-1:]
        return self._asked > PATIENCE or all(self._from(pose) > CHANGED for pose in others)

    def _ask(self) -> None:
        self._source.pose = POSES[self.step % self.steps]
        if isinstance(link := self._source.link, SimulatedLink):
            link.pose = self._source.pose  # The simulated wearer does as the message says.

    def _from(self, pose: _Pose) -> float:
        """The most that any sensor has tilted since."""
        return max(math.hypot(*tilt(self._smooth[name], up)) for name, up in pose.items())

    def _take(self) -> None:
        self._taken.append(self._sum)
        self._held, self._asked, self.progress = {}, 0.0, 0.0
        if self.step < self.steps:
            return
        if mounts := find_mounts(self._taken):
            streams = self._source.link.streams
            ports = [port for port, each in streams.items() if mounts.keys() & set(each.names)]
            self.tables = {self._source.name: {"sensors": to_table(mounts), "ports": ports}}
            self.places = sorted((mount.place for mount in mounts.values()), key=PLACES.index)
        else:
            self._taken, self._failed = [], True
