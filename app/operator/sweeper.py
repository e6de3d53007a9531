"""Gives memory back between visits, when nobody minds a slow frame.

Python's garbage and Panda3D's caches hold on to an old scene's textures. And glibc keeps what is
freed in the middle of its heap, so that without trimming the process grows from scene to scene.
"""

import ctypes
import gc
import sys

from panda3d.core import GeomCacheManager, RenderState

from app.kiosk.state import Kiosk, Phase

_FRAMES = 2  # that the graphics driver takes to let go of what was collected
# Trimming does not reach the top of another thread's heap, where glibc by itself keeps up to 64 MB.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _SPARE_BYTES = -1, -3, 4 << 20


class Sweeper:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk = kiosk
        self._swept = (0, 0)  # the visits and demos that there had been
        self._frames = _FRAMES  # since then
        libc = ctypes.CDLL(None) if sys.platform == "linux" else None
        self._trim = getattr(libc, "malloc_trim", None)
        if libc and self._trim:
            for option in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
                libc.mallopt(option, _SPARE_BYTES)

    def update(self) -> None:
        """Once a frame."""
        kiosk, shell = self._kiosk, self._kiosk.shell
        resting = kiosk.phase in (Phase.ATTRACT, Phase.CLOSED) and not shell.next_screen
        if resting and not shell.baking and self._swept != (kiosk.visits, kiosk.demos):
            self._swept, self._frames = (kiosk.visits, kiosk.demos), 0
            gc.collect()
            RenderState.clear_cache()
            RenderState.clear_munger_cache()
            GeomCacheManager.get_global_ptr().flush()
        self._frames += 1
        if self._frames == _FRAMES and self._trim:
            self._trim(0)
