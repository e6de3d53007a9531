"""Two buttons throw every punch: the moving stick says which."""

from collections import deque

from input.body import GLOVES, LOOK_STICK, MOVE_STICK, SELECT, Body
from input.command import CROUCH, JUMP
from input.intent import Act, Boxing, Punch, Swing
from input.skeleton import OUTWARD, SIDES

PUSHED = 0.45  # of a stick's travel
BLOCK = JUMP


class BoxingKeys:
    """Sideways slips and hooks, forward gives uppercuts, and back ducks and goes to the body."""

    def __init__(self) -> None:
        self._body = Body(0.0)
        self._down: set[str] = set()
        self._pressed: deque[str] = deque(maxlen=2)
        self._resting = True

    def observe(self, body: Body) -> None:
        flick = body.stick(LOOK_STICK)[0]
        down = {
            side
            for side in SIDES
            if body.buttons & {GLOVES[side], SELECT[side]} or flick * OUTWARD[side] > PUSHED
        }
        self._pressed.extend(sorted(down - self._down))
        self._body, self._down = body, down

    def drop(self) -> None:
        self._pressed.clear()

    def take(self) -> Boxing:
        """Once a tick. A tick without a punch follows each, so that two alike are two."""
        right, forward = self._body.stick(MOVE_STICK)
        buttons = self._body.buttons
        duck = forward < -PUSHED or CROUCH in buttons
        slip = max(-1.0, min(1.0, right / PUSHED)) if abs(right) > PUSHED / 2 else 0.0
        swing = Swing.HOOK if abs(right) > PUSHED else Swing.STRAIGHT
        swing = Swing.UPPERCUT if forward > PUSHED else swing
        due = self._pressed and self._resting
        punch = Punch(self._pressed.popleft(), swing, duck) if due else None
        self._resting = punch is None
        return Boxing(punch, BLOCK in buttons, slip, duck)


def keyed(boxing: Boxing) -> Act:
    """What someone presses to get `boxing`."""
    buttons = {name for name, on in ((BLOCK, boxing.block), (CROUCH, boxing.duck)) if on}
    move = (boxing.slip, 0.0)
    if punch := boxing.punch:
        buttons |= {GLOVES[punch.side], CROUCH} if punch.low else {GLOVES[punch.side]}
        pushes = {Swing.HOOK: (OUTWARD[punch.side], 0.0), Swing.UPPERCUT: (0.0, 1.0)}
        move = pushes.get(punch.swing, (0.0, 0.0))
    return Act(move, buttons=frozenset(buttons))
