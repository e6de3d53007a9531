"""Where the frame thread and the phone page's threads meet: orders one way, news the other."""

import io
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

EXTENSION_SECONDS = 120.0
MAX_ORDERS = 8  # waiting at once
PICTURE_SECONDS = 0.25  # between pictures, at least
PICTURE_SIZE = (640, 480)  # at most
_JPEG_QUALITY = 75


class Order(StrEnum):
    EXTEND = "extend"
    END = "end"
    ANSWER = "answer"  # a call for help
    RECALIBRATE = "recalibrate"
    CLEAR = "clear"
    QUIT = "quit"


CONFIRMED = frozenset({Order.CLEAR, Order.QUIT})  # which are asked about first


Lamp = Literal["good", "waiting", "bad"]


class Device(NamedTuple):
    name: str
    health: Lamp
    text: str


@dataclass(frozen=True, slots=True)
class Overview:
    """In the kiosk's language."""

    title: str = ""
    doing: str = ""
    time_left: str = ""
    tally: str = ""
    devices: tuple[Device, ...] = ()
    orders: tuple[Order, ...] = ()  # that make sense now
    notice: str = ""  # of the day's latest restart or error


class Frame(NamedTuple):
    size: tuple[int, int]
    pixels: bytes  # BGR or BGRA, from the bottom row


class Counter:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.overview = Overview()
        self._now = now
        self._orders: deque[Order] = deque()
        self._changed = threading.Condition()
        self._wanted = False
        self._frame: Frame | None = None
        self._frame_at = -PICTURE_SECONDS

    def order(self, order: Order) -> bool:
        """False if too many are waiting."""
        with self._changed:
            if room := len(self._orders) < MAX_ORDERS:
                self._orders.append(order)
            return room

    def take_orders(self) -> list[Order]:
        with self._changed:
            orders, self._orders = list(self._orders), deque()
            return orders

    @property
    def picture_due(self) -> bool:
        """Never while nobody looks, so that the page costs the game nothing."""
        return self._wanted and self._now() - self._frame_at >= PICTURE_SECONDS

    def show(self, frame: Frame | None) -> None:
        with self._changed:
            self._frame, self._frame_at, self._wanted = frame, self._now(), False
            self._changed.notify_all()

    def picture(self, patience: float) -> bytes | None:
        """The next frame as a JPEG, or None if none comes within that many seconds."""
        from PIL import Image

        with self._changed:
            self._wanted = True
            if not (self._changed.wait(patience) and (frame := self._frame)):
                return None
        layout = "BGRX" if len(frame.pixels) == frame.size[0] * frame.size[1] * 4 else "BGR"
        image, data = Image.frombytes("RGB", *frame, "raw", layout, 0, -1), io.BytesIO()
        image.thumbnail(PICTURE_SIZE)
        image.save(data, "JPEG", quality=_JPEG_QUALITY)
        return data.getvalue()
