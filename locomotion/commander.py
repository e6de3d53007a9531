"""The stage that all techniques share: it adds the head, the trails and the actions."""

from collections.abc import Sequence
from dataclasses import replace

from input.body import Body, wrist_names
from input.command import ACTIONS, AvatarCommand
from input.pose import IDENTITY, Pose
from input.skeleton import HEAD
from locomotion.technique import Context, Technique

_TRAILED = ((HEAD,), wrist_names("left"), wrist_names("right"))


def view_pose(body: Body) -> Pose | None:
    """The head, if the view should follow it.

    A head with no orientation is watching a screen, and its sway should not move the picture.
    """
    head = body.seen(HEAD)
    return Pose(head.position, head.orientation) if head and head.orientation else None


class Commander:
    def __init__(self, technique: Technique) -> None:
        self.technique = technique
        self._held: frozenset[str] = frozenset()
        self._trailed_until = [float("-inf")] * len(_TRAILED)

    def sit_out(self, samples: Sequence[Body]) -> None:
        """Take note of samples from a pause: the button that ends it is not a press in the game."""
        if samples:
            self._held = samples[-1].buttons & ACTIONS

    def command(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        motion = self.technique.update(samples, context)
        pressed = list(motion.pressed)
        head = None
        trails: list[list[tuple[float, Pose]]] = [[] for _ in _TRAILED]
        for body in samples:
            held = body.buttons & ACTIONS
            pressed += sorted(held - self._held)
            self._held = held
            head = view_pose(body) or head
            for index, names in enumerate(_TRAILED):
                part = body.seen(*names)
                if part and part.t > self._trailed_until[index]:
                    self._trailed_until[index] = part.t
                    trails[index].append(
                        (part.t, Pose(part.position, part.orientation or IDENTITY))
                    )
        return replace(
            motion,
            head=motion.head or head,
            head_trail=tuple(trails[0]),
            left_trail=tuple(trails[1]),
            right_trail=tuple(trails[2]),
            pressed=tuple(pressed),
            held=self._held | motion.held,
        )
