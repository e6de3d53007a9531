"""Each mode's score and clock, and pointers to what is out of view."""

import itertools
import math
from collections.abc import Sequence

from panda3d.core import NodePath

from assets.canvas import GLASS, GOLD, INK, PAPER, Label, Rect, Sketch, centred, regular
from assets.colour import Colour, faded, rgba
from assets.nodes import Node
from assets.toast import Toast, headline
from assets.wording import clock_text
from games.events import Event
from games.hud import MARGIN, UNLIT, Status, off_view
from games.mcquake import course, targets
from games.mcquake.course import Course
from games.mcquake.fight import NAPKINS, FoodFight
from games.mcquake.food import JELLY, MUSTARD, WEAPONS
from games.mcquake.materials import FOODS, PULPS, RED
from games.mcquake.signs import GROUNDS
from games.mcquake.targets import Range
from games.scene import Stage
from input.pose import Pose, Vec3

_PLATE = 252.0  # canvas units wide
_BAR = Rect(100, 15, 174, 18)
_KIT_SCALE = 0.87  # at which the food and the mess fit a corner
_MESSY = 65.0  # of 100
_IN_VIEW = 0.6  # rad to either side, within which a thing needs no pointer
_ASTRAY = 9.0  # m from the next waypoint
_BLOT_SECONDS = 1.3


def _food_icon(sketch: Sketch, weapon: int, x: float, y: float, alpha: float) -> None:
    colour, red = rgba(FOODS[weapon], alpha), rgba(RED, alpha)
    if weapon == MUSTARD:
        sketch.box(centred(x, y - 5, 17, 26), colour, 4)
        sketch.polygon([(x - 6, y + 9), (x + 6, y + 9), (x + 1, y + 21), (x - 1, y + 21)], red)
    elif weapon == JELLY:
        sketch.polygon(
            [(x - 16, y - 11), (x + 16, y - 11), (x + 9, y + 10), (x - 9, y + 10)], colour
        )
        sketch.box(centred(x, y - 14, 42, 4), faded(PAPER, alpha), 2).disc(x, y + 14, 4, red)
    else:
        sketch.disc(x, y - 2, 15, colour).star(x, y + 11, 8, rgba("#5fb044", alpha))


def _kit(held: int, has: Sequence[bool]) -> Sketch:
    sketch = Sketch().box(Rect(0, 0, 292, 48), GLASS, 16).box(_BAR, UNLIT, 4)
    for weapon, stocked in enumerate(has):
        slot = Rect(100 * weapon, 56, 92, 56)
        sketch.box(slot, GLASS, 16)
        if weapon == held:
            sketch.box(Rect(slot.left + 16, 58, 60, 4), GOLD, 2)
            sketch.polygon(regular(slot.centre[0], 124, [9], 3, math.pi), GOLD)
        x = slot.left + (30 if stocked and WEAPONS[weapon].refill else 46)
        _food_icon(sketch, weapon, x, 85, 1.0 if stocked else 0.25)
    return sketch


def _blot(colour: Colour) -> Sketch:
    sketch = Sketch().disc(0, 0, 52, colour)
    for lobe in range(9):
        angle, reach = lobe * 0.7 + math.sin(lobe * 5) / 5, 52 + 12 * math.sin(lobe * 2.3)
        x, y = math.cos(angle), math.sin(angle)
        sketch.disc(x * reach, y * reach, 19 + 6 * math.sin(lobe * 4), colour)
        sketch.disc(x * reach * 1.75, y * reach * 1.75, 6 + 3 * math.sin(lobe * 3), colour)
    for x, y in ((-20, 18), (14, 26), (24, -12), (-8, -24), (0, 0)):
        sketch.disc(x, y, 5.5, faded(PAPER, 0.6))
    return sketch


def _shape(sketch: Sketch) -> Node:
    return sketch.draw(NodePath("stamp"))


def _visible(node: Node, shown: object) -> None:
    (node.show if shown else node.hide)()


class _Hud:
    def __init__(self, stage: Stage, second_plate: float = 0.0) -> None:
        self._say, self._root = stage.messages, stage.hud
        self._blots = stage.hud.attach_new_node("blots")
        self._status = Status(stage, _PLATE)
        plates = self._status.plate()
        if second_plate:
            plates.box(Rect(0, -96 - second_plate, _PLATE, second_plate), GLASS, 16)
        plates.draw(self._status.back)
        self._icons = self._status.back.attach_new_node("icons")
        self._stamped: Sequence[tuple[Node, float, float]] = ()
        self._toast = headline(stage.canvas, stage.hud)
        self._pointers: list[Node] = []
        self._cheer = Toast(stage.hud, 84, 19 * stage.canvas.zoom)

    def _tell(self, key: str, seconds: float = 4.0, /, **values: object) -> None:
        self._toast.show(self._say(f"mcquake.hud.{key}", **values), seconds)

    def _shout(self, key: str, /, **values: object) -> None:
        self._cheer.show(self._say(f"mcquake.hud.{key}", **values), 1.1)

    def _restamp(self, stamps: Sequence[tuple[Node, float, float]]) -> None:
        """Copies of ready-made shapes, merged into one draw call. Sketching anew would hitch."""
        if stamps == self._stamped:
            return
        self._stamped = stamps
        self._icons.node().remove_all_children()
        for shape, x, y in stamps:
            shape.copy_to(self._icons).set_pos(x, 0, y)
        self._icons.flatten_strong()

    def _point(self, view: Pose, spots: Sequence[tuple[Vec3, bool]]) -> None:
        """An arrow toward each spot that is out of view. An urgent one is larger, and red."""
        angles = [(off_view(view, spot), urgent) for spot, urgent in spots]
        angles = [each for each in angles if abs(each[0]) > _IN_VIEW]
        while len(self._pointers) < len(angles):
            sketch = Sketch().polygon([(0, 192), (-16, 162), (16, 162)], faded(INK, 0.6))
            sketch.polygon([(0, 186), (-11, 165), (11, 165)], PAPER)
            self._pointers.append(sketch.draw(self._root))
        for index, node in enumerate(self._pointers):
            _visible(node, index < len(angles))
            if index < len(angles):
                angle, urgent = angles[index]
                node.set_hpr_scale((0, 0, -math.degrees(angle)), (1.25 if urgent else 1.0,) * 3)
                node.set_color_scale(rgba(RED) if urgent else faded(PAPER, 0.85))

    def _animate(self, dt: float) -> None:
        self._toast.update(dt)
        self._cheer.update(dt)


class FightHud(_Hud):
    def __init__(self, stage: Stage, rules: FoodFight) -> None:
        super().__init__(stage)
        self._rules = rules
        corner = stage.canvas.zoomed(stage.hud, 1, 1).attach_new_node("kit")
        corner.set_pos(-MARGIN - 292 * _KIT_SCALE, 0, -MARGIN - 112 * _KIT_SCALE)
        corner.set_scale(_KIT_SCALE)
        stocked = itertools.product((True,), (False, True), (False, True))
        self._kits: dict[tuple[int, tuple[bool, ...]], Node] = {
            (held, has): _shape(_kit(held, has))
            for has in stocked
            for held in range(len(WEAPONS))
            if has[held]
        }
        self._kit = corner.attach_new_node("kit")
        self._seats = [
            _shape(Sketch().disc(0, 15, 5.5, colour).box(centred(0, 0, 15, 15), colour, 5))
            for colour in (UNLIT, PAPER)
        ]
        Label(corner, self._say("mcquake.hud.mess"), (16, 24), 21, bold=True, width=78)
        self._fill = Sketch().box(Rect(0, *_BAR[1:]), PAPER, 4).draw(corner)
        self._fill.set_x(_BAR.left)
        self._stock = [
            Label(corner, "", (100 * n + 70, 84), 22, align="centre", bold=True) for n in (1, 2)
        ]
        self._blot_nodes = [_blot(rgba(colour)).draw(self._blots) for colour in PULPS]
        self._blot_for = [0.0] * len(FOODS)
        self._warned = False
        self._tell("start_brief" if rules.brief else "start_fight", goal=rules.goal)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules, arsenal = self._rules, self._rules.arsenal
        for event in events:
            self._announce(event, view)
        if rules.mess >= _MESSY and not self._warned:
            self._tell("messy")
        self._warned = rules.mess >= _MESSY
        sittings = rules.difficulty.sittings
        time = clock_text(max(0, rules.closing - rules.seconds))
        self._status.figure.set(str(rules.score))
        values = {"sitting": max(1, rules.sitting), "sittings": len(sittings), "time": time}
        self._status.note.set(self._say("mcquake.hud.fight_status", **values))
        seats = range(sittings[rules.sitting - 1] if rules.sitting else 0)
        self._restamp([(self._seats[n < len(rules.standing)], 228 - n * 20, -39) for n in seats])
        kit = self._kits[arsenal.held, tuple(map(arsenal.has, range(len(WEAPONS))))]
        if kit.get_parent() != self._kit:
            self._kit.node().remove_all_children()
            kit.reparent_to(self._kit)
        for label, stock in zip(self._stock, arsenal.stock[1:], strict=True):
            label.set(str(stock or ""))
        self._fill.set_sx(max(1e-3, rules.mess / 100))
        self._fill.set_color_scale(rgba(RED) if self._warned else GOLD)
        for weapon, node in enumerate(self._blot_nodes):
            self._blot_for[weapon] -= dt
            _visible(node, (left := self._blot_for[weapon]) > 0)
            if left > 0:
                node.set_z(node.get_z() - 26 * dt)
                node.set_scale(1.1 * min(1.0, 0.5 + 8 * (_BLOT_SECONDS - left), left * 3))
        self._point(view, [(rival.feet, rival.wind_up > 0) for rival in rules.standing])
        self._animate(dt)

    def _announce(self, event: Event, view: Pose) -> None:
        rules = self._rules
        if event.kind == "sitting" and not (rules.brief and event.index == 1):
            sittings = rules.difficulty.sittings
            count = sittings[event.index - 1]
            self._tell("sitting", sitting=event.index, sittings=len(sittings), count=count)
        elif event.kind == "pick_up":
            kind = rules.pick_ups[event.index].kind
            self._toast.show(self._say.under("mcquake.pick_ups")[kind], 2 if kind == NAPKINS else 4)
        elif event.kind in ("nothing_else", "hurry"):
            self._tell(event.kind)
        elif event.kind == "out":
            self._shout("out")
            if not (rules.standing or rules.outcome):
                self._tell("enough" if rules.brief and rules.sitting == 1 else "cleared")
        elif event.kind == "soiled":
            angle = off_view(view, event.position) + 0.4 * math.sin(rules.ticks)
            self._blot_nodes[event.index].set_pos(-470 * math.sin(angle), 0, 235 * math.cos(angle))
            self._blot_nodes[event.index].set_r(rules.ticks * 37)
            self._blot_for[event.index] = _BLOT_SECONDS


class RangeHud(_Hud):
    def __init__(self, stage: Stage, rules: Range) -> None:
        super().__init__(stage, second_plate=80)
        self._rules = rules
        self._to_come, self._up, self._scored = (
            _shape(Sketch().disc(0, 0, radius, colour))
            for radius, colour in ((4, UNLIT), (9, PAPER), (7, GOLD))
        )
        self._bullseye = _shape(Sketch().star(0, 0, 11, GOLD))
        self._missed = _shape(Sketch().box(centred(0, 0, 14, 4), rgba(RED), 1))
        self._tell("start_range", needed=rules.difficulty.needed, total=len(rules.targets))

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        for event in events:
            if event.kind == "round":
                self._toast.show(self._say.under("mcquake.rounds")[event.index], 3.0)
            elif event.kind == "struck":
                points = targets.RING_POINTS[event.index]
                self._shout("points" if event.index else "bullseye", points=points)
        if not rules.on_mark:
            self._tell("off_mark", 0.6)
        self._status.figure.set(str(rules.score))
        values = {"hits": rules.hits, "needed": rules.difficulty.needed, "accuracy": rules.accuracy}
        self._status.note.set(self._say("mcquake.hud.range_status", **values))
        marks = []
        for index, target in enumerate(rules.targets):
            if target.ring is not None:
                mark = self._scored if target.ring else self._bullseye
            elif index >= rules.shown:
                mark = self._to_come
            else:
                mark = self._up if rules.seconds < target.down else self._missed
            marks.append((mark, 28 + index % targets.PER_ROUND * 28, -114 - target.round * 22))
        self._restamp(marks)
        spots = [rules.centre(each) for each in rules.raised] if rules.on_mark else [targets.MARK]
        self._point(view, [(spot, False) for spot in spots])
        self._animate(dt)


class CourseHud(_Hud):
    def __init__(self, stage: Stage, rules: Course) -> None:
        super().__init__(stage, second_plate=112)
        self._stars = [_shape(Sketch().star(0, 0, 13, colour)) for colour in (UNLIT, GOLD)]
        self._dots = [_shape(Sketch().disc(0, 0, 8, rgba(GROUNDS[n]))) for n in course.NAMES]
        self._now = _shape(Sketch().box(centred(0, 0, 240, 30), faded(PAPER, 0.14), 12))
        self._rules, self._parts = rules, self._say.under("mcquake.parts")
        self._times = []
        for index, name in enumerate(self._parts):
            y = -120 - 32 * index
            Label(self._status.node, name, (42, y), 18, bold=True, width=146)
            self._times.append(Label(self._status.node, "", (238, y), 19, GOLD, "right", True))
        self._status.note.set(
            self._say("mcquake.hud.route_status", par=rules.par, limit=rules.limit)
        )
        self._tell("start_route", 6.0)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules, say = self._rules, self._say
        for event in events:
            if event.kind == "split" and event.index + 1 < len(self._parts):
                name = course.NAMES[event.index].upper()
                self._tell("split", name=name, seconds=rules.splits[event.index])
            elif event.kind == "hurry":
                self._tell("hurry")
        astray = math.dist(rules.avatar.feet, rules.objective) > _ASTRAY
        if astray:
            self._tell("astray", 0.6)
        self._status.figure.set(say("mcquake.hud.seconds", seconds=rules.clock))
        times = (*rules.splits, rules.clock - sum(rules.splits))
        for label, seconds in zip(self._times, times, strict=False):
            label.set(say("mcquake.hud.seconds", seconds=seconds))
        stars = enumerate(self._status.star_places)
        self._restamp(
            [
                (self._now, 126, -120 - 32 * min(len(rules.splits), len(self._parts) - 1)),
                *((dot, 24, -120 - 32 * index) for index, dot in enumerate(self._dots)),
                *((self._stars[star < rules.stars], x, y) for star, (x, y) in stars),
            ]
        )
        self._point(view, [(rules.objective, astray)])
        self._animate(dt)
