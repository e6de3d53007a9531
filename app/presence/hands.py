"""Draws each hand from its joints, or the controller that it holds."""

from itertools import pairwise

from app.display.view import place
from assets import gear
from assets.colour import rgba
from assets.nodes import Node
from input.body import SELECT, Body
from input.pose import Pose
from input.skeleton import FINGER_JOINTS

# In m, in the order of the joints: palm, wrist, the thumb, and four fingers.
_RADII = (
    *(0.015, 0.02),
    *(0.018, 0.0125, 0.0105, 0.009),
    *(each * size for size in (1, 1.03, 0.97, 0.87) for each in (0.016, 0.012, 0.01, 0.009, 0.008)),
)
_CHAINS = ((1, 2, 3, 4, 5), *((1, *range(first, first + 5)) for first in (6, 11, 16, 21)))
_WEBS = ((3, 7), (3, 0), (2, 0), (0, 21), (7, 12), (12, 17), (17, 22), (0, 7), (0, 22))
_BONES = (*(bone for chain in _CHAINS for bone in pairwise(chain)), *_WEBS)
_GLOVE, _PINCHING = rgba("#f4efe8"), rgba("#ffd98c")


class Hand:
    def __init__(self, room: Node, side: str) -> None:
        self._side = side
        self._joints = [name for name in FINGER_JOINTS if name.startswith(side)]
        self._glove = gear.Capsules(room, _BONES)
        self._controller = gear.attach(room, gear.controller())
        self._controller.hide()

    def show(self, body: Body | None) -> None:
        self._glove.node.hide()
        self._controller.hide()
        if body is None:
            return
        if body.seen(self._joints[0]):
            points = [
                part.position for part in map(body.parts.get, self._joints) if part and part.state
            ]
            if len(points) == len(self._joints):
                self._glove.show(points, _RADII)
                pinching = SELECT[self._side] in body.buttons
                self._glove.node.set_color_scale(_PINCHING if pinching else _GLOVE)
        elif (grip := body.seen(f"wrist_{self._side}")) and grip.orientation:
            place(self._controller, Pose(grip.position, grip.orientation))
            self._controller.show()
