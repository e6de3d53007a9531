"""Every display by name. Each is given the size asked for, if any, and the sources' context."""

from collections.abc import Callable

from app.display.graphics import open_offscreen
from app.display.headset import open_window, open_worn
from app.display.surround import open_surround
from app.display.view import Display
from assets import canvas
from input.source import SourceContext

DISPLAYS: dict[str, Callable[[tuple[int, int] | None, SourceContext], Display]] = {
    "window": open_window,
    "xr": open_worn,
    "surround": open_surround,
    "offscreen": lambda size, _: open_offscreen(size or (canvas.WIDTH, canvas.HEIGHT)),
    "none": lambda size, _: Display(),
}
