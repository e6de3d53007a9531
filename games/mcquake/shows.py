"""What each mode adds to the cafeteria."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

from assets import nodes, sprites
from assets.colour import rgba
from assets.indoors import Indoors
from assets.mesh import Mesh, join
from assets.nodes import Node
from assets.speaker import SoundBank
from games.events import Event
from games.mcquake import course, targets
from games.mcquake.cast import Cast
from games.mcquake.course import Course
from games.mcquake.fight import FoodFight
from games.mcquake.food import MUSTARD, Splat, Stain
from games.mcquake.materials import FOODS
from games.mcquake.mess import Flight, Held, Splats
from games.mcquake.postcard import POSTCARD, stage_fight
from games.mcquake.reticle import Reticle
from games.mcquake.signs import GROUNDS
from games.mcquake.targets import Range
from games.scene import Stage
from input.pose import ZERO, Pose, Vec3, add

_PICK_UP_SEEN = 26.0  # m
_NAPKIN_GLOW = "#8fc8ff"


class Show(Protocol):
    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None: ...


class _Throwing:
    def __init__(
        self,
        rules: FoodFight | Range,
        indoors: Indoors,
        props: dict[str, Mesh],
        stage: Stage,
        splats: int,
    ) -> None:
        self._rules, self._stage = rules, stage
        self.held = Held(indoors, props, rules.arsenal)
        self.reticle = Reticle(stage.root, rules.grounds.flying)
        self.flight = Flight(indoors.moving, props["ball"])
        self.splats = Splats(indoors, splats)

    def update(self, dt: float, view: Pose, events: Sequence[Event], marks: Iterable[Vec3]) -> None:
        avatar = self._rules.avatar
        hand = self._stage.hand_of(avatar)
        for event in events:
            if event.kind in ("hit", "struck"):
                self.reticle.flash()
            if isinstance(event, Splat):
                self.splats.add(event)
            if event.kind == "burst" or (event.kind == "splat" and event.index != MUSTARD):
                self.flight.burst(event.position, event.index)
        self.held.update(dt, events)
        if hand:
            offset = self.held.in_hand(dt, hand, left=avatar.holding == "left")
        else:
            offset = self.held.in_view(dt, view, avatar.distance)
        self.flight.update(dt, () if self._rules.outcome else self._rules.shots, offset)
        self.reticle.update(dt, view, hand, marks)
        # It is put away with the HUD, behind a panel.
        (self.reticle.node.hide if self._stage.hud.is_hidden() else self.reticle.node.show)()


class FightShow:
    def __init__(
        self,
        rules: FoodFight,
        indoors: Indoors,
        props: dict[str, Mesh],
        sounds: SoundBank,
        stage: Stage,
    ) -> None:
        self._rules, self._indoors, self._props, self._sounds = rules, indoors, props, sounds
        self._food = _Throwing(rules, indoors, props, stage, 160 if stage.high_quality else 40)
        self._cast = Cast(indoors, props)
        self._t = 0.0
        self._pick_ups: list[Node] = []
        for each in rules.pick_ups:
            node = indoors.moving.attach_new_node("pick-up")
            node.set_pos(each.spot)
            holder = node.attach_new_node("holder")
            model = nodes.attach(holder, props[f"pick-up {each.kind}"])
            sprites.glow(holder, ZERO, 0.75, rgba((*FOODS, _NAPKIN_GLOW)[each.kind], 0.55))
            indoors.light(model, add(each.spot, (0, 0, 1)))
            nodes.only_within(holder, _PICK_UP_SEEN)
            self._pick_ups.append(node)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        self._t += dt
        if view == POSTCARD:
            for node in (self._food.held.node, self._food.reticle.node, *self._pick_ups):
                node.hide()
            stage_fight(self._indoors, self._props, self._food.splats, self._food.flight)
            return
        self._food.update(dt, view, events, (rival.chest for rival in rules.standing))
        for event in events:
            if isinstance(event, Stain) and (actor := self._cast.actors.get(event.index)):
                actor.stain(rules.rivals[event.index].mess, event.weapon)
        if left := self._cast.update(dt, rules.rivals, view.position):
            self._sounds.play("suds", left)
        height, spin = 0.95 + 0.07 * math.sin(self._t * 2.4), (self._t * 80, 0, 12)
        for node, each in zip(self._pick_ups, rules.pick_ups, strict=True):
            if rules.stocked(each):
                node.show()
                node.set_pos_hpr(add(each.spot, (0, 0, height)), spin)
            else:
                node.hide()


class RangeShow:
    def __init__(
        self, rules: Range, indoors: Indoors, props: dict[str, Mesh], stage: Stage
    ) -> None:
        self._rules = rules
        self._food = _Throwing(rules, indoors, props, stage, 24)
        indoors.light(nodes.attach(indoors.moving, props["range"]), targets.STANDS[2])
        self._stands: list[Node] = []
        self._risen = [0.0] * len(targets.STANDS)
        for stand in targets.STANDS:
            face = props["target"].moved((0, 0, stand[2]), scale=rules.difficulty.radius)
            node = nodes.attach(
                indoors.moving, join([face, props["post"].moved(scale=(1, 1, stand[2]))])
            )
            node.hide()
            self._stands.append(node)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        """A target springs up from lying on its back, and trembles just before it drops."""
        rules = self._rules
        self._food.update(dt, view, events, map(rules.centre, rules.raised))
        left = {target.stand: target.down - rules.seconds for target in rules.raised}
        for stand, node in enumerate(self._stands):
            if not (self._risen[stand] or stand in left):
                continue
            change = dt / targets.RISE_SECONDS * (1 if stand in left else -1)
            self._risen[stand] = risen = min(1.0, max(0.0, self._risen[stand] + change))
            spring = 1 + 2.7 * (risen - 1) ** 3 + 1.7 * (risen - 1) ** 2
            tremble = 1.5 * math.sin(rules.seconds * 45) * (left.get(stand, 1.0) < 0.7)
            x, y, _ = targets.place(stand, rules.seconds * rules.tempo)
            node.set_pos_hpr((x, y, 0), (0, 90 * (1 - spring), tremble))
            (node.show if risen else node.hide)()


class CourseShow:
    def __init__(self, rules: Course, indoors: Indoors, props: dict[str, Mesh]) -> None:
        self._rules = rules
        self._arrows = [nodes.attach(indoors.moving, props[f"arrows {n}"]) for n in course.NAMES]
        nodes.attach(
            indoors.moving, join(props[n] for n in ("start", "arch a", "arch b", "arch c"))
        )
        self._marker = indoors.moving.attach_new_node("marker")
        sprites.beam(self._marker, ZERO, 0.4, 2.6, rgba("#ffd860", 0.95))
        self._marker.set_pos(rules.objective)
        self._confetti = sprites.burst(indoors.moving, 120, 5.0, 0.04, 1.6, 1.5)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        for event in events:
            if event.kind == "split":
                colour = rgba(GROUNDS[course.NAMES[event.index]])
                self._confetti.fire(add(event.position, (0, 0, 2.2)), colour)
        self._confetti.update(dt)
        for index, node in enumerate(self._arrows):
            (node.show if 0 <= index - len(rules.splits) <= 1 else node.hide)()
        at = self._marker.get_pos()
        self._marker.set_pos(at + (-at + rules.objective) * min(1.0, dt * 8))
        (self._marker.hide if rules.outcome else self._marker.show)()
