"""What moves through the town: the puppet, the ghost of the best lap, and the coins."""

import math

from assets import gear, nodes, sprites
from assets.marionette import Marionette
from assets.mesh import Mesh
from assets.nodes import Node
from games.laps import SAMPLE_SECONDS, Lap
from games.parkour.rules import ParkourRules
from input.pose import Vec3, add, bearing, level_distance, sub, wrapped, yaw_pitch

TURNING = 14.0  # 1/s at which a puppet comes round to the way that it goes
COIN_RANGE, SHADOW_RANGE = 45.0, 20.0  # m, at low quality
POP_SECONDS = 0.35
_CREEP, _TELEPORT = 0.3, 20.0  # m/s


class Runner:
    """A marionette that works out its own heading and gait from where it is put."""

    def __init__(self, parent: Node, feet: Vec3, yaw: float, ghost: bool = False) -> None:
        self.puppet = Marionette(parent, ghost)
        self._feet, self._yaw = feet, yaw

    def put(self, dt: float, feet: Vec3, scale: float, rise: float | None, look: float) -> None:
        """After a teleport it faces `look`."""
        speed = level_distance(feet, self._feet) / dt if dt else 0.0
        if speed > _TELEPORT:
            speed, self._yaw = 0.0, look
        elif speed > _CREEP:
            turn = wrapped(bearing(sub(feet, self._feet))[0] - self._yaw)
            self._yaw += turn * (1 - math.exp(-TURNING * dt))
        self._feet = feet
        self.puppet.update(dt, feet, self._yaw, scale, speed, rise)


class Player:
    def __init__(self, root: Node, rules: ParkourRules) -> None:
        self._rules = rules
        self.node = root.attach_new_node("player")
        self._runner = Runner(self.node, rules.avatar.feet, rules.avatar.checkpoint[1])
        self._shadow = sprites.contact_shadow(self.node, (0, 0, 0.03), 0.7, 0.5)

    def update(self, dt: float, feet: Vec3, from_behind: bool) -> None:
        """Under the finger puppet the app draws the marionette, as it does in every game."""
        avatar = self._rules.avatar
        (self.node.hide if self._rules.strung else self.node.show)()
        if self._rules.strung:
            return
        mover = avatar.mover
        rise = None if mover.grounded else mover.velocity[2]
        self._runner.put(dt, feet, mover.scale, rise, yaw_pitch(avatar.eye.orientation)[0])
        self._runner.puppet.hide_from_eyes(not from_behind)
        floor = feet
        if not mover.grounded:
            floor = avatar.world.trace(add(feet, (0, 0, 0.2)), add(feet, (0, 0, -9))).end
        self._shadow.set_pos(floor)
        self._shadow.set_scale(mover.scale / (1 + 0.15 * (feet[2] - floor[2])))


class Ghost:
    def __init__(self, root: Node, rules: ParkourRules, lap: Lap | None) -> None:
        self._rules, self.lap = rules, lap
        self._runner = Runner(root, rules.avatar.feet, rules.avatar.checkpoint[1], ghost=True)
        self._seconds = 0.0
        self.feet: Vec3 | None = None

    def update(self, dt: float) -> None:
        rules, lap, node = self._rules, self.lap, self._runner.puppet.node
        if not (lap and rules.running and rules.seconds < lap.seconds + 1):
            self.feet = None
            node.hide()
            return
        # Its own clock runs at the frame rate, and is kept within a tick or two of the lap's.
        self._seconds = t = min(max(self._seconds + dt, rules.seconds - 0.02), rules.seconds + 0.02)
        x, y, z, scale = lap.place(t)
        self.feet = (x, y, z)
        floor = rules.avatar.world.trace((x, y, z + 0.2), (x, y, z - 0.2), (0.2, 0.2, 0.0))
        rise = None if floor.brush else (lap.place(t + SAMPLE_SECONDS)[2] - z) / SAMPLE_SECONDS
        self._runner.put(dt, self.feet, scale, rise, rules.course.blocks[rules.block].yaw)
        node.set_alpha_scale(min(1.0, 0.25 + level_distance(self.feet, rules.avatar.feet) / 3))
        node.show()


class Coins:
    """Those of a stage spring up as it begins."""

    def __init__(self, root: Node, rules: ParkourRules, model: Mesh, high_quality: bool) -> None:
        self._rules = rules
        self._spinner = gear.attach(root, model)
        self._spinner.detach_node()
        self._nodes: list[Node] = []
        for (x, y, z), _ in rules.coins:
            holder = root.attach_new_node("coin")
            holder.set_pos(x, y, z)
            self._nodes.append(holder.attach_new_node("pop"))
            self._spinner.instance_to(self._nodes[-1])
            floor = rules.avatar.world.trace((x, y, z), (x, y, z - 6))
            if floor.normal[2] > 0.999:
                below = (0, 0, floor.end[2] - z + 0.03)
                shadow = sprites.contact_shadow(self._nodes[-1], below, 0.55, 0.3)
                if not high_quality:
                    nodes.only_within(shadow, SHADOW_RANGE)
            if not high_quality:
                nodes.only_within(holder, COIN_RANGE)
            self._nodes[-1].hide()
        self._there = [False] * len(rules.coins)
        self._popping: dict[int, float] = {}  # to how far along each is, from 0 to 1
        self._t = 0.0

    def update(self, dt: float, changed: bool) -> None:
        rules = self._rules
        if changed or not self._t:
            for index, (coin, taken) in enumerate(zip(rules.coins, rules.taken, strict=True)):
                there = not taken and coin.stage <= rules.stage
                if there != self._there[index]:
                    self._there[index], self._popping[index] = there, 0.0
        self._t += dt
        self._spinner.set_pos_hpr(
            (0, 0, 0.07 * math.sin(self._t * 2.4)), (self._t * 140 + 120, 0, 0)
        )
        for index, share in list(self._popping.items()):
            self._popping[index] = share = min(1.0, share + dt / POP_SECONDS)
            node, there = self._nodes[index], self._there[index]
            node.set_scale(max(share * (2 - share) if there else 1 - share, 1e-3))
            node.set_z(0.0 if there else 1.4 * share * (2 - share))
            (node.show if there or share < 1 else node.hide)()
            if share == 1.0:
                del self._popping[index]
