"""The operator's recalibration between visits: the same routines as `calibrate`."""

from app.kiosk.state import Kiosk
from app.screens.calibration import Calibration
from input.command import TICK

GIVE_UP_SECONDS = 900.0  # in case the operator walks off


class SetUp(Calibration):
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk, self._age = kiosk, 0.0
        kiosk.booth.source.stop()
        try:
            super().__init__(kiosk.shell, kiosk.booth.input, kiosk.rest)
            self.begin()
        except Exception:
            kiosk.booth.reopen()
            raise
        self._open = True

    def tick(self) -> None:
        super().tick()
        self._age += GIVE_UP_SECONDS * TICK / 5 if self.outcome else TICK  # Done, it stays 5 s.
        if self._age > GIVE_UP_SECONDS:
            self._kiosk.rest()

    def close(self) -> None:
        super().close()
        if self._open:
            self._open = False
            self._kiosk.booth.reopen()
