"""Who is at the kiosk: whether someone asks for a visit, is still there, or has stepped out."""

import math

from input.body import Body, wrist_names
from input.skeleton import HEAD, SIDES

RAISED_SECONDS = 0.5
HIDDEN_SECONDS = 3.0  # for which a visitor may go unseen


class Door:
    """For inputs that see people come and go. It is given every sample, all day."""

    def __init__(self) -> None:
        self.asking = 0.0  # how far a raised hand has got toward starting a visit, from 0 to 1
        self.blocked = False  # whether someone whose visit is over has yet to step out
        self._seen_at = self._lowered_at = -math.inf

    def observe(self, body: Body) -> Body:
        """Returns what may be used of it."""
        head = body.seen(HEAD)
        wrists = filter(None, (body.seen(*wrist_names(side)) for side in SIDES))
        if any(map(body.seen, body.parts)):
            self._seen_at = body.t
        self.blocked &= not self.gone(body.t)
        if self.blocked or not (head and any(w.position[2] > head.position[2] for w in wrists)):
            self._lowered_at = body.t
        self.asking = min(1.0, (body.t - self._lowered_at) / RAISED_SECONDS)
        return body

    def gone(self, now: float) -> bool:
        return now - self._seen_at > HIDDEN_SECONDS

    def turn_out(self) -> None:
        """Whoever is there must step out before a visit can be asked for."""
        self.blocked = True
