"""What is measured of each visitor, all at once and in a few seconds. None of it is stored."""

from typing import Any

from app.kiosk.state import Kiosk
from input.body import Body, handedness
from input.hand_calibration import TABLE
from input.posture import Posture
from input.rest_pose import RestFinder
from input.routine import Routine, StandStill
from input.skeleton import HEAD, ROOT
from input.source import Capability

# The tables of a saved calibration that fit whoever made it, and not the place.
PERSONAL = frozenset({TABLE, "puppet"})


class HandAtRest:
    """A `Routine`. The reach follows from the arm's length."""

    steps, message, posture = 1, "kiosk.fitting.hand", Posture()

    def __init__(self, side: str) -> None:
        self.step, self.progress = 0, 0.5
        self.tables: dict[str, Any] = {}
        self._finder = RestFinder(side, share=0.9)

    def observe(self, body: Body) -> None:
        if (rest := self._finder.observe(body)) and not rest.hanging:
            self.step, self.tables = 1, {TABLE: rest.table()}


def routines_for_visitor(kiosk: Kiosk) -> list[Routine]:
    """The first one's message is shown. None, for keys and sticks."""
    provides, routines = kiosk.booth.provides, list[Routine]()
    if any(offer.locomotion == "hand" for offer in kiosk.offers if offer.travels):
        routines.append(HandAtRest(handedness(kiosk.shell.settings.left_handed)[0]))
    joints = {Capability.ROOT: ROOT, Capability.GAZE: HEAD, Capability.FEET: "foot_left"}
    if joint := next((joint for need, joint in joints.items() if need in provides), None):
        routines.append(StandStill(joint, "kiosk.fitting.still"))
    return routines
