"""The tutorial's lessons. Each waits until the commands show that it has been done."""

import math

from games.avatar import Avatar
from games.events import Event
from games.parkour.buttons import Asked
from input.command import RECENTRE, TICK, AvatarCommand
from input.pose import wrapped, yaw_pitch

LESSONS = ("walk", "turn", "jump", "grow", "shrink", "view", "recentre")
WALK = 6.0  # m
TURN = math.radians(60)  # from where the puppet faced
GROWN, SHRUNK = 1.4, 0.7
PRAISE_SECONDS = 1.2  # between lessons


class Lessons:
    def __init__(self) -> None:
        self.done = 0
        self.progress = 0.0  # 0 to 1, of the present lesson
        self.praising = 0.0  # s left
        self._from: tuple[float, float] | None = None  # the distance and yaw as it began
        self._detached = self._signing = False

    @property
    def present(self) -> str | None:
        return LESSONS[self.done] if self.done < len(LESSONS) else None

    def state(self) -> tuple[object, ...]:
        return (self.done, self.praising, self._from, self._detached, self._signing)

    def tick(
        self, command: AvatarCommand, asked: Asked, avatar: Avatar, events: list[Event]
    ) -> None:
        detached, self._detached = self._detached, command.view is not None
        self._signing |= bool(command.aim_side or command.left_trail or command.right_trail)
        if self.praising or not self.present:
            self.praising = max(0.0, self.praising - TICK)
            return
        yaw, scale = yaw_pitch(avatar.eye.orientation)[0], avatar.mover.scale
        self._from = self._from or (avatar.distance, yaw)
        # Tracked hands that work no puppet have one view, and nothing to recentre.
        spared = self._signing and not command.limbs
        shares = {
            "walk": (avatar.distance - self._from[0]) / WALK,
            "turn": abs(wrapped(yaw - self._from[1])) / TURN,
            "jump": any(event.kind == "jump" for event in events),
            "grow": (scale - 1) / (GROWN - 1),
            "shrink": (GROWN - scale) / (GROWN - SHRUNK),
            "view": spared or asked.switch_view or detached != self._detached,
            "recentre": spared
            or asked.face_the_way
            or bool(command.recentre)
            or RECENTRE in command.held,
        }
        self.progress = min(max(float(shares[self.present]), 0.0), 1.0)
        if self.progress == 1.0:
            if not (spared and self.present in ("view", "recentre")):
                events.append(Event("lesson", avatar.feet, self.done, rumble=0.3))
                self.praising = PRAISE_SECONDS
            self.done, self.progress, self._from = self.done + 1, 0.0, None
