"""Each mode's score and clock, the crosshair, and pointers to what is out of view."""

import math
from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, INK, MUTED, PAPER, Label, Rect, Sketch, centred, regular
from assets.colour import Colour, faded, rgba
from assets.nodes import Node
from assets.toast import Toast
from assets.wording import clock_text
from games.events import Event
from games.mcquake import course, targets
from games.mcquake.course import Course
from games.mcquake.fight import NAPKINS, FoodFight
from games.mcquake.food import JELLY, MUSTARD, WEAPONS
from games.mcquake.materials import FOODS, RED
from games.mcquake.signs import GROUNDS
from games.mcquake.targets import Range
from games.scene import Stage
from input.pose import Pose, Vec3, bearing, sub, wrapped, yaw_pitch

_MARGIN = 22.0
_UNLIT = faded(PAPER, 0.22)
_BAR = Rect(78, 15, 196, 18)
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


def _blot(colour: Colour) -> Sketch:
    sketch = Sketch().disc(0, 0, 52, colour)
    for lobe in range(9):
        angle, reach = lobe * 0.7 + math.sin(lobe * 5) / 5, 52 + 12 * math.sin(lobe * 2.3)
        x, y = math.cos(angle), math.sin(angle)
        sketch.disc(x * reach, y * reach, 19 + 6 * math.sin(lobe * 4), colour)
        sketch.disc(x * reach * 1.75, y * reach * 1.75, 6 + 3 * math.sin(lobe * 3), colour)
    return sketch.disc(-18, 20, 9, faded(PAPER, 0.35))


def _off_view(view: Pose, spot: Vec3) -> float:
    """Radians to the left of where the view faces."""
    return wrapped(bearing(sub(spot, view.position))[0] - yaw_pitch(view.orientation)[0])


def _visible(node: Node, shown: object) -> None:
    (node.show if shown else node.hide)()


class _Hud:
    def __init__(self, stage: Stage, crosshair: bool) -> None:
        self._say, self._root = stage.messages, stage.hud
        self._blots = stage.hud.attach_new_node("blots")
        self._corner = stage.canvas.edge(stage.hud, -1, 1).attach_new_node("status")
        self._corner.set_pos(_MARGIN, 0, -_MARGIN)
        self._icons = self._corner.attach_new_node("icons")
        self._figure = Label(self._corner, "", (18, -32), 36, bold=True)
        self._status = Label(self._corner, "", (18, -66), 17, MUTED, bold=True, width=216)
        self._drawn: tuple[object, ...] = ()
        self._toast = Toast(stage.canvas.edge(stage.hud, 0, 1), -52)
        self._pointers: list[Node] = []
        if crosshair:
            sketch = Sketch().disc(0, 0, 4.2, faded(INK, 0.7)).disc(0, 0, 2.6, PAPER)
            ring = regular(0, 0, [13], 24)
            sketch.outline(ring, faded(INK, 0.45), 4).outline(ring, PAPER, 1.8).draw(stage.hud)
        marks = Sketch()
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            marks.polygon(regular(x * 18, y * 18, [7], 3, math.atan2(x, -y)), GOLD)
        self._hit, self._hit_for = marks.draw(stage.hud), 0.0
        self._cheer = stage.hud.attach_new_node("cheer")
        self._cheers = [
            Label(self._cheer, "", (offset, 58 - offset), 28, colour, "centre", True)
            for offset, colour in ((2, INK), (0, GOLD))
        ]
        self._cheer_for = 0.0

    def _tell(self, key: str, seconds: float = 4.0, /, **values: object) -> None:
        self._toast.show(self._say(f"mcquake.hud.{key}", **values), seconds)

    def _shout(self, key: str, /, **values: object) -> None:
        self._cheer_for = 1.0
        for label in self._cheers:
            label.set(self._say(f"mcquake.hud.{key}", **values))

    def _redraw(self, *state: object) -> Sketch | None:
        """A sketch of the corner's plate, to add to and draw, if what it shows has changed."""
        if state == self._drawn:
            return None
        self._drawn = state
        self._icons.node().remove_all_children()
        return Sketch().box(Rect(0, -88, 252, 88), GLASS, 16)

    def _point(self, view: Pose, spots: Sequence[tuple[Vec3, bool]]) -> None:
        """An arrow toward each spot that is out of view. An urgent one is larger, and red."""
        angles = [(_off_view(view, spot), urgent) for spot, urgent in spots]
        angles = [each for each in angles if abs(each[0]) > _IN_VIEW]
        while len(self._pointers) < len(angles):
            sketch = Sketch().polygon([(0, 122), (-16, 96), (16, 96)], faded(INK, 0.6))
            sketch.polygon([(0, 117), (-11, 99), (11, 99)], PAPER)
            self._pointers.append(sketch.draw(self._root))
        for index, node in enumerate(self._pointers):
            _visible(node, index < len(angles))
            if index < len(angles):
                angle, urgent = angles[index]
                node.set_hpr_scale((0, 0, -math.degrees(angle)), 1.35 if urgent else 1.0)
                node.set_color_scale(rgba(RED) if urgent else faded(PAPER, 0.85))

    def _animate(self, dt: float) -> None:
        self._toast.update(dt)
        self._hit_for, self._cheer_for = self._hit_for - dt, self._cheer_for - dt
        _visible(self._hit, self._hit_for > 0)
        _visible(self._cheer, self._cheer_for > 0)
        if self._cheer_for > 0:
            self._cheer.set_z(-24 * self._cheer_for**3)
            self._cheer.set_alpha_scale(min(1.0, 4 * self._cheer_for))


class FightHud(_Hud):
    def __init__(self, stage: Stage, rules: FoodFight) -> None:
        super().__init__(stage, crosshair=True)
        self._rules = rules
        foot = stage.canvas.edge(stage.hud, -1, -1).attach_new_node("kit")
        foot.set_pos(_MARGIN, 0, _MARGIN)
        self._kit, self._kit_drawn = foot.attach_new_node("kit"), (-1, [False])
        Label(foot, self._say("mcquake.hud.mess"), (18, 24), 18, bold=True, width=54)
        self._fill = Sketch().box(Rect(0, *_BAR[1:]), PAPER, 4).draw(foot)
        self._fill.set_x(_BAR.left)
        self._stock = [
            Label(foot, "", (100 * n + 70, 84), 20, align="centre", bold=True) for n in (1, 2)
        ]
        self._blot_nodes = [_blot(rgba(colour)).draw(self._blots) for colour in FOODS]
        self._blot_for = [0.0] * len(FOODS)
        self._warned = False
        self._tell("start_fight")

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules, arsenal = self._rules, self._rules.arsenal
        for event in events:
            self._announce(event, view)
        if rules.mess >= _MESSY and not self._warned:
            self._tell("messy")
        self._warned = rules.mess >= _MESSY
        sittings, time = (
            rules.difficulty.sittings,
            clock_text(max(0, rules.closing - rules.seconds)),
        )
        self._figure.set(str(rules.score))
        values = {"sitting": max(1, rules.sitting), "sittings": len(sittings), "time": time}
        self._status.set(self._say("mcquake.hud.fight_status", **values))
        if sketch := self._redraw(rules.sitting, len(rules.standing)):
            for seat in range(sittings[rules.sitting - 1] if rules.sitting else 0):
                x, colour = 228 - seat * 20, PAPER if seat < len(rules.standing) else _UNLIT
                sketch.disc(x, -24, 5.5, colour).box(centred(x, -39, 15, 15), colour, 5)
            sketch.draw(self._icons)
        kit = (arsenal.held, [arsenal.has(weapon) for weapon in range(len(WEAPONS))])
        if kit != self._kit_drawn:
            self._kit_drawn = kit
            self._draw_kit()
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

    def _draw_kit(self) -> None:
        arsenal = self._rules.arsenal
        self._kit.node().remove_all_children()
        sketch = Sketch().box(Rect(0, 0, 292, 48), GLASS, 16).box(_BAR, _UNLIT, 4)
        for weapon in range(len(WEAPONS)):
            slot = Rect(100 * weapon, 56, 92, 56)
            sketch.box(slot, GLASS, 16)
            if weapon == arsenal.held:
                sketch.box(Rect(slot.left + 16, 58, 60, 4), GOLD, 2)
                sketch.polygon(regular(slot.centre[0], 124, [9], 3, math.pi), GOLD)
            x = slot.left + (30 if arsenal.stock[weapon] else 46)
            _food_icon(sketch, weapon, x, 85, 1.0 if arsenal.has(weapon) else 0.25)
        sketch.draw(self._kit)

    def _announce(self, event: Event, view: Pose) -> None:
        rules = self._rules
        if event.kind == "sitting":
            sittings = rules.difficulty.sittings
            count = sittings[event.index - 1]
            self._tell("sitting", sitting=event.index, sittings=len(sittings), count=count)
        elif event.kind == "pick_up":
            kind = rules.pick_ups[event.index].kind
            self._toast.show(self._say.under("mcquake.pick_ups")[kind], 2 if kind == NAPKINS else 4)
        elif event.kind in ("nothing_else", "hurry"):
            self._tell(event.kind)
        elif event.kind == "hit":
            self._hit_for = 0.15
        elif event.kind == "out":
            self._shout("out")
            if not (rules.standing or rules.outcome):
                self._tell("cleared")
        elif event.kind == "soiled":
            angle = _off_view(view, event.position) + 0.4 * math.sin(rules.ticks)
            self._blot_nodes[event.index].set_pos(-470 * math.sin(angle), 0, 235 * math.cos(angle))
            self._blot_nodes[event.index].set_r(rules.ticks * 37)
            self._blot_for[event.index] = _BLOT_SECONDS


class RangeHud(_Hud):
    def __init__(self, stage: Stage, rules: Range) -> None:
        super().__init__(stage, crosshair=True)
        self._rules = rules
        self._tell("start_range", needed=rules.difficulty.needed, total=len(rules.targets))

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        for event in events:
            if event.kind == "round":
                self._toast.show(self._say.under("mcquake.rounds")[event.index], 3.0)
            elif event.kind == "struck":
                self._hit_for = 0.15
                points = targets.RING_POINTS[event.index]
                self._shout("points" if event.index else "bullseye", points=points)
        if not rules.on_mark:
            self._tell("off_mark", 0.6)
        self._figure.set(str(rules.score))
        values = {"hits": rules.hits, "needed": rules.difficulty.needed, "accuracy": rules.accuracy}
        self._status.set(self._say("mcquake.hud.range_status", **values))
        if sketch := self._redraw(rules.shown, len(rules.raised), rules.hits):
            sketch.box(Rect(0, -176, 252, 80), GLASS, 16)
            for index, target in enumerate(rules.targets):
                x, y = 28 + index % targets.PER_ROUND * 28, -114 - target.round * 22
                if target.ring is not None:
                    sketch.polygon(regular(x, y, [7] if target.ring else [11, 5.5], 10), GOLD)
                elif index >= rules.shown or target in rules.raised:
                    sketch.polygon(regular(x, y, [7], 10), PAPER if index < rules.shown else _UNLIT)
                else:
                    sketch.box(centred(x, y, 14, 4), rgba(RED), 1)
            sketch.draw(self._icons)
        spots = [rules.centre(each) for each in rules.raised] if rules.on_mark else [targets.MARK]
        self._point(view, [(spot, False) for spot in spots])
        self._animate(dt)


class CourseHud(_Hud):
    def __init__(self, stage: Stage, rules: Course) -> None:
        super().__init__(stage, crosshair=False)
        self._rules, self._parts = rules, self._say.under("mcquake.parts")
        self._times = []
        for index, name in enumerate(self._parts):
            y = -120 - 32 * index
            Label(self._corner, name, (42, y), 17, bold=True, width=146)
            self._times.append(Label(self._corner, "", (238, y), 19, GOLD, "right", True))
        self._status.set(self._say("mcquake.hud.route_status", par=rules.par, limit=rules.limit))
        self._tell("start_route", 6.0)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules, say = self._rules, self._say
        for event in events:
            if event.kind == "split" and event.index + 1 < len(self._parts):
                name, after = course.NAMES[event.index].upper(), self._parts[event.index + 1]
                self._tell("split", name=name, seconds=rules.splits[event.index], next=after)
            elif event.kind == "hurry":
                self._tell("hurry")
        astray = math.dist(rules.avatar.feet, rules.objective) > _ASTRAY
        if astray:
            self._tell("astray", 0.6)
        self._figure.set(say("mcquake.hud.seconds", seconds=rules.clock))
        times = (*rules.splits, rules.clock - sum(rules.splits))
        for label, seconds in zip(self._times, times, strict=False):
            label.set(say("mcquake.hud.seconds", seconds=seconds))
        if sketch := self._redraw(len(rules.splits), rules.stars):
            for star in range(3):
                sketch.star(168 + star * 28, -33, 13, GOLD if star < rules.stars else _UNLIT)
            sketch.box(Rect(0, -208, 252, 112), GLASS, 16)
            for index, name in enumerate(course.NAMES):
                y = -120 - 32 * index
                if index == len(rules.splits):
                    sketch.box(centred(126, y, 240, 30), faded(PAPER, 0.14), 12)
                sketch.disc(24, y, 8, rgba(GROUNDS[name]))
            sketch.draw(self._icons)
        self._point(view, [(rules.objective, astray)])
        self._animate(dt)
