"""Every display by name. Each is given the size that was asked for, if any."""

from collections.abc import Callable

from app.display.graphics import open_offscreen
from app.display.view import Display
from app.display.window import open_window
from assets import canvas

DISPLAYS: dict[str, Callable[[tuple[int, int] | None], Display]] = {
    "window": open_window,
    "offscreen": lambda size: open_offscreen(size or (canvas.WIDTH, canvas.HEIGHT)),
    "none": lambda size: Display(),
}
