"""The player's room in the world, and all that hangs in it while a headset is worn."""

import math
from collections.abc import Callable, Sequence

from app.display.view import Display, place
from app.presence import hanging
from app.presence.boundary import Boundary
from app.presence.hands import Hand
from app.settings import Settings
from assets import gear
from assets.canvas import INK, Sketch
from assets.colour import rgba
from assets.nodes import FILMS, ONLOOKERS, Node
from input.body import Body, wrist_names
from input.pose import Pose, Vec2, Vec3, clamp, inverse, placed
from input.skeleton import BOTH, SIDES, STANDING_EYE

HUD_SIZE = (1160, 1040)  # canvas units
SEAT_SLACK = 0.15  # m by which a seated player's eyes may be off before they are measured again
_FACE_DISTANCE, _FACE_UNITS = 5.0, 900.0  # m, and canvas units to as many metres
_WIDE, _NARROW = math.radians(62), math.radians(20)  # the vignette's clear cone, from its axis
_CLOSING, _OPENING = 12.0, 4.0  # 1/s
_BEAM_RADII = (0.002, 0.0035)  # m


class Presence:
    def __init__(self, display: Display, settings: Settings, save: Callable[[], None]) -> None:
        self._display, self._settings, self._save = display, settings, save
        self.room: Node = display.world.attach_new_node("room")
        self.room.set_bin("fixed", 30)  # Hands are nearer than any panel.
        self.room.hide(ONLOOKERS | FILMS)
        self.walls: Sequence[Vec2] = ()  # of the real room, where the headset knows of none
        self._worn: _Worn | None = None
        self._view: Pose | None = None  # that the room has yet to be placed by
        self._summoned = self._measuring = self._settling = False

    def look_from(self, view: Pose) -> None:
        """Place the room so that the head in it is at `view`."""
        self._view = view
        if self._display.worn:  # Otherwise nothing hangs in it.
            self.placed_room()

    def placed_room(self) -> Node:
        if view := self._view:
            self._view = None
            place(self.room, placed(view, inverse(self._display.head or Pose(STANDING_EYE))))
        return self.room

    def summon(self) -> None:
        """Bring the canvas before the player, for something new is on it."""
        self._summoned = self._settling = True

    def recentre(self) -> None:
        self._display.recentre()
        self.summon()

    def measure_height(self) -> None:
        """Put the player's eyes, as they are now, at the height that the games are built for."""
        self._measuring = True

    def hang(self, dt: float, panel: bool, body: Body) -> None:
        """Place the canvas, which stays put for a panel and trails the player as a HUD."""
        display, head = self._display, self._display.head
        if self._worn and not display.worn:
            self._worn.close()
            self._worn = None
        if not (display.worn and head):
            return
        worn = self._worn = self._worn or _Worn(display, self.room)
        off = STANDING_EYE[2] - head.position[2]
        if self._measuring or (self._settling and self._settings.seated and abs(off) > SEAT_SLACK):
            self._settings.height_offset = round(
                clamp(self._settings.height_offset + off, -1, 2), 3
            )
            self._save()
        if self._summoned or body.recentred != worn.recentred:
            worn.hanging.summon(head)
        self._summoned = self._measuring = self._settling = False
        worn.recentred = body.recentred
        slack = hanging.PANEL if panel else hanging.HUD
        place(display.canvas.root, worn.hanging.update(dt, head, slack))

    def show(
        self,
        dt: float,
        body: Body,
        beam: tuple[Vec3, Vec3] | None,
        holding: str | None,
        rush: float,
    ) -> None:
        display, head, worn = self._display, self._display.head, self._worn
        if not (worn and head):
            return
        for side, hand in worn.hands.items():
            hand.show(None if holding in (side, BOTH) else body)
        worn.beam.show(beam, _BEAM_RADII) if beam else worn.beam.node.hide()
        wrists = (body.seen(*wrist_names(side)) for side in SIDES)
        points = [head.position, *(wrist.position if wrist else None for wrist in wrists)]
        worn.boundary.show(display.outline or self.walls, self._settings.height_offset, points)
        worn.narrow(dt, rush * self._settings.vignette)


class _Worn:
    def __init__(self, display: Display, room: Node) -> None:
        canvas = display.canvas
        canvas.root.reparent_to(room)
        canvas.root.set_scale(hanging.UNIT)
        canvas.extend(*HUD_SIZE)
        canvas.face.set_y(_FACE_DISTANCE)
        canvas.face.set_scale(_FACE_DISTANCE / _FACE_UNITS)
        self._root = room.attach_new_node("worn")
        self.hanging = hanging.Hanging()
        self.recentred = 0
        self.hands = {side: Hand(self._root, side) for side in SIDES}
        self.beam = gear.Capsules(self._root, [(0, 1)], glow=1.0)
        self.beam.node.set_color_scale(rgba("#ffe2a8"))
        self.beam.node.set_depth_test(False)  # like the panel that it points at
        self.beam.node.set_bin("fixed", 28)
        self.boundary = Boundary(self._root)
        self._vignette = Sketch().hole(_FACE_UNITS, _FACE_UNITS * 1.5, INK).draw(canvas.face)
        self._vignette.set_name("vignette")
        self._narrowed = 0.0

    def narrow(self, dt: float, share: float) -> None:
        rate = _CLOSING if share > self._narrowed else _OPENING
        self._narrowed += (share - self._narrowed) * (1 - math.exp(-rate * dt))
        if self._narrowed < 0.01:
            self._vignette.hide()
            return
        self._vignette.show()
        self._vignette.set_scale(math.tan(_WIDE + (_NARROW - _WIDE) * math.sqrt(self._narrowed)))

    def close(self) -> None:
        self._root.remove_node()
        self._vignette.remove_node()
