"""Supplies the counter with an overview of the kiosk, and with pictures while they are wanted."""

import math
import os
import shutil
from datetime import date

from panda3d.core import GraphicsOutput, Texture

from app.display.graphics import Graphics
from app.folders import user_folders
from app.kiosk.state import Kiosk, Phase, Standing
from app.operator.counter import Counter, Device, Frame, Lamp, Order, Overview
from app.operator.visit_log import VisitLog
from assets.wording import Messages, clock_text
from input.source import Health

REFRESH_SECONDS = 0.5
_SLOW = 20.0  # frames a second
_LOW, _FULL = 500e6, 1e6  # bytes free
_LAMPS: dict[Health, Lamp] = {Health.READY: "good", Health.WAITING: "waiting"}


class Lookout:
    def __init__(self, kiosk: Kiosk, log: VisitLog, counter: Counter, say: Messages) -> None:
        self._kiosk, self._log, self._counter, self._say = kiosk, log, counter, say
        self._picture: Texture | None = None  # which the next frame is copied into
        self._frames, self._since, self._fps = 0, kiosk.shell.clock.now(), 0.0
        self._day: date | None = None  # of what was last read from the log
        self._tally = self._notice = ""

    def refresh(self) -> None:
        """The log has changed."""
        self._day = None

    def update(self) -> None:
        """Once a frame."""
        self._photograph()
        self._frames += 1
        now = self._kiosk.shell.clock.now()
        if due := now - self._since >= REFRESH_SECONDS:
            self._frames, self._since, self._fps = 0, now, self._frames / (now - self._since)
        if due or not self._day:
            self._counter.overview = self._overview()

    def _photograph(self) -> None:
        display = self._kiosk.shell.display
        if not isinstance(display, Graphics):
            return
        if picture := self._picture:
            self._picture = None
            display.output.clear_render_textures()
            size, pixels = (picture.get_x_size(), picture.get_y_size()), picture.get_ram_image()
            self._counter.show(Frame(size, bytes(pixels)) if pixels else None)
        elif self._counter.picture_due:
            self._picture = Texture("for the phone")
            display.output.add_render_texture(self._picture, GraphicsOutput.RTM_copy_ram)

    def _overview(self) -> Overview:
        say, standing = self._say, self._kiosk.standing()
        if self._day != date.today():
            self._day, self._notice = date.today(), self._log.latest_trouble()
            self._tally = say("operator.tally", visits=self._log.visits_today())
        left, game = standing.seconds_left, standing.game
        impossible = {
            Order.EXTEND: left is None,
            Order.END: left is None,
            Order.ANSWER: not standing.help_called,
            Order.RECALIBRATE: standing.phase is Phase.SET_UP,
        }
        return Overview(
            self._kiosk.config.title,
            say(f"{game}.title") if game else say.get(f"operator.phases.{standing.phase}", ""),
            "" if left is None else clock_text(math.ceil(max(0.0, left))),
            self._tally,
            (self._input(standing), self._screen(), self._sound(), self._disk()),
            tuple(each for each in Order if not impossible.get(each)),
            self._notice,
        )

    def _input(self, standing: Standing) -> Device:
        say, kinds = self._say, self._kiosk.booth.source.kinds
        name = ", ".join(say.get(f"inputs.{kind}", kind) for kind in kinds)
        text = say.status(standing.message) or say("operator.working")
        return Device(name, _LAMPS.get(standing.health, "bad"), text)

    def _screen(self) -> Device:
        say, display = self._say, self._kiosk.shell.display
        if trouble := display.trouble():
            return Device(say("operator.screen"), "bad", trouble)
        text = say("operator.frames", width=display.size[0], height=display.size[1], fps=self._fps)
        return Device(say("operator.screen"), "waiting" if self._fps < _SLOW else "good", text)

    def _sound(self) -> Device:
        say = self._say
        if self._kiosk.shell.speaker.device:
            return Device(say("operator.sound"), "good", say("operator.working"))
        return Device(say("operator.sound"), "waiting", say("operator.silent"))

    def _disk(self) -> Device:
        say, folder = self._say, user_folders().data
        try:
            free = shutil.disk_usage(folder).free if os.access(folder, os.W_OK) else 0
        except OSError:
            free = 0
        if free < _FULL:
            return Device(say("operator.disk"), "bad", say("operator.unwritable"))
        text = say("operator.free", gigabytes=free / 1e9)
        return Device(say("operator.disk"), "waiting" if free < _LOW else "good", text)
