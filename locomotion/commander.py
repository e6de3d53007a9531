"""The stage that all techniques share: it adds the head, aim, trails and the actions."""

from collections.abc import Sequence
from dataclasses import replace

from input.body import Body, wrist_names
from input.command import ACTIONS, AvatarCommand
from input.pose import IDENTITY, Pose, yaw_pitch
from input.proportion import Proportion
from input.skeleton import HEAD, ROOT
from locomotion.technique import Context, Technique
from locomotion.wearer import Wearer, view_pose

_TRAILED = ((HEAD,), wrist_names("left"), wrist_names("right"))


class Commander:
    def __init__(self, technique: Technique) -> None:
        self.technique = technique
        self.wearer = Wearer()
        self.animated = False  # whether the technique makes the trails, and so the head, itself
        self._proportion = Proportion()
        self._held: frozenset[str] = frozenset()
        self._spent: frozenset[str] = frozenset()  # held since a press in a pause
        self._trailed_until = [float("-inf")] * len(_TRAILED)

    def sit_out(self, samples: Sequence[Body], left_handed: bool) -> None:
        """Take note of samples from a pause: the button that ends it is not a press in the game."""
        self.technique.interrupt()
        self.wearer = self.wearer.after(samples, left_handed)
        if samples:
            held = samples[-1].buttons & ACTIONS
            self._spent, self._held = (self._spent | (held - self._held)) & held, held

    def command(self, samples: Sequence[Body], context: Context) -> AvatarCommand:
        wearer = self.wearer.after(samples, context.comfort.left_handed)
        self.wearer = wearer._replace(recentre=None)
        if origin := wearer.recentre:  # The samples are of the new room, and the context is not.
            placed = context.place(origin)
            yaw = yaw_pitch(placed.orientation)[0]
            context = replace(context, room_origin=placed.position, room_yaw=yaw)
        motion = self.technique.update(samples, context)
        pressed = list(motion.pressed)
        head = wearer.head if wearer.recentre else None
        trails: list[list[tuple[float, Pose]]] = [[] for _ in _TRAILED]
        for body in samples:
            held = body.buttons & ACTIONS
            pressed += sorted(held - self._held)
            self._held, self._spent = held, self._spent & held
            head = view_pose(body) or head
            if wearer.aim and ROOT not in body.parts:
                self._proportion.observe_headset(body, context.comfort.height_offset)
            self._proportion.observe(body)
            for index, names in enumerate(_TRAILED):
                part = body.seen(*names)
                if part and part.t > self._trailed_until[index]:
                    self._trailed_until[index] = part.t
                    trails[index].append(
                        (part.t, Pose(part.position, part.orientation or IDENTITY))
                    )
        self.animated = bool(motion.head_trail)
        if self.animated:
            return replace(
                motion,
                recentre=wearer.recentre,
                pressed=tuple(pressed),
                held=self._held - self._spent,
            )
        return replace(
            motion,
            head=motion.head or head,
            aim=motion.aim or wearer.aim,
            aim_side=motion.aim_side or wearer.side,
            recentre=wearer.recentre,
            size=round(self._proportion.size, 2),
            head_trail=tuple(trails[0]),
            left_trail=tuple(trails[1]),
            right_trail=tuple(trails[2]),
            pressed=tuple(pressed),
            held=(self._held - self._spent) | motion.held,
        )
