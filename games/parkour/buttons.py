"""What the shared actions mean in Parkour. The finger puppet has gestures of its own for them."""

from typing import NamedTuple

from games.parkour.obstacles import SIZES
from input.command import FIRE, MAP, NEXT_WEAPON, TICK, USE, AvatarCommand

GROWTH = 2.2  # e-folds of size a second
TAP_SECONDS, RESPAWN_SECONDS = 0.45, 1.0


class Asked(NamedTuple):
    scale: float | None = None
    switch_view: bool = False
    face_the_way: bool = False
    respawn: bool = False


class Buttons:
    """A bare hand's gesture gives two actions at once, and is taken as the one that resizes."""

    def __init__(self) -> None:
        self.size = SIZES.index(1.0)  # the one that is wanted
        self.firing: float | None = None  # s for which Fire has been held

    def read(self, command: AvatarCommand, scale: float) -> Asked:
        if command.limbs:
            return Asked(command.scale)
        pressed, largest = command.pressed, len(SIZES) - 1
        if USE in pressed:
            # A marked fist has no sign for shrinking, so its sign for growing goes round.
            self.size = min(self.size + 1, largest) if FIRE not in pressed else self.size + 1
            self.size %= len(SIZES)
        elif FIRE in pressed:
            self.firing = 0.0
        if NEXT_WEAPON in pressed:
            self.size = max(self.size - 1, 0)
        tapped = respawn = False
        if self.firing is not None:
            self.firing += TICK
            respawn = self.firing >= RESPAWN_SECONDS
            tapped = FIRE not in command.held and self.firing < TAP_SECONDS
            if respawn or FIRE not in command.held:
                self.firing = None
        most = 1 + GROWTH * TICK
        eased = min(max(SIZES[self.size], scale / most), scale * most)
        if command.scale is not None:
            eased = command.scale
        switch = MAP in pressed and NEXT_WEAPON not in pressed
        return Asked(None if eased == scale else eased, switch, tapped, respawn)
