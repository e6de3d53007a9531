"""Gives memory back between visits, when nobody minds a slow frame.

A scene's garbage holds its textures until Python's collector comes by. And glibc keeps what is
freed in the middle of its heap, so that without trimming a day of scenes grows by hundreds of MB.
"""

import ctypes
import gc
import sys

from app.kiosk.state import Kiosk, Phase

_FRAMES = 2  # that the graphics driver takes to let go of what was collected


class Sweeper:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk = kiosk
        self._swept = (0, 0)  # the visits and demos that there had been
        self._frames = _FRAMES  # since then
        libc = ctypes.CDLL(None) if sys.platform == "linux" else None
        self._trim = getattr(libc, "malloc_trim", None)

    def update(self) -> None:
        """Once a frame."""
        kiosk, shell = self._kiosk, self._kiosk.shell
        resting = kiosk.phase in (Phase.ATTRACT, Phase.CLOSED) and not shell.next_screen
        if resting and not shell.baking and self._swept != (kiosk.visits, kiosk.demos):
            self._swept, self._frames = (kiosk.visits, kiosk.demos), 0
            gc.collect()
        self._frames += 1
        if self._frames == _FRAMES and self._trim:
            self._trim(0)
