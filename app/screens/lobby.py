"""The place where the menu hangs: hills at dusk, with fireflies."""

import math

from app.shell import Shell
from assets import canvas, sky, sprites
from assets.canvas import Sketch, regular
from assets.colour import rgba
from assets.sky import SkyPalette
from assets.sunlight import sun_direction
from input.pose import Pose, facing, sub
from input.skeleton import STANDING_EYE

_SKY = SkyPalette(
    air=((0, "#e8907a"), (0.07, "#b0688a"), (0.18, "#574a86"), (0.36, "#262c5c"), (1, "#12162e")),
    glow="#d98a78",
    cloud_light="#c77f8c",
    cloud_shade="#3a3568",
    hills=("#6a4c7e", "#433a68", "#2b2a50", "#1a1c38"),
    cloudiness=-0.25,
)
_RINGS = ((45, "#ffc55a", 0.8), (110, "#58b9ff", 0.35), (190, "#ff6f91", 0.25))  # cm from the feet
_SUN = sun_direction(0.0, -0.1)
_SWAY, _SWAY_RATE = 0.25, 0.04  # rad, rad/s


class Lobby:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._root = shell.display.world.attach_new_node("lobby")
        if shell.display.draws:
            art = shell.cache.fetch("lobby", lambda: {"sky": sky.paint_sky(_SKY, _SUN, 2)})
            sky.hang(self._root, art["sky"])
        self._ground = canvas.plane(self._root, "ground", -10)  # so that a headset has a floor
        self._ground.set_pos_hpr((0, 0, -STANDING_EYE[2]), (0, -90, 0))
        self._ground.set_scale(0.01)
        ground = Sketch().polygon(regular(0, 0, [420], 48), rgba("#2f2d58"), feather=360)
        for radius, colour, alpha in _RINGS:
            ground.outline(regular(0, 0, [radius], 64), rgba(colour, alpha), 1.6)
        ground.draw(self._ground)
        self._fireflies = sprites.motes(self._root, 220, 16.0, (-2.5, 1.5), 0.035, rgba("#ffd27a"))
        self._fireflies.update(shell.clock.now())

    def update(self, dt: float) -> None:
        self._fireflies.update(dt)
        head = self._shell.display.head
        (self._ground.show if head else self._ground.hide)()
        if head:
            self._shell.look_from(Pose(sub(head.position, STANDING_EYE), head.orientation))
            return
        yaw = _SWAY * math.sin(self._shell.clock.now() * _SWAY_RATE)
        self._shell.look_from(Pose(orientation=facing(yaw, 0.2)))

    def close(self) -> None:
        self._root.remove_node()
