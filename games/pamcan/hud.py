"""Score, lives, the ghosts' mood, the map, and signs that point to ghosts close by."""

import math
from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, MUTED, PAPER, Label, Rect, Sketch, centred
from assets.colour import Colour, faded, rgba
from assets.toast import headline
from assets.wording import clock_text
from games import two_minutes
from games.events import Event
from games.pamcan import chart, palette
from games.pamcan.cast import BLINK_HZ
from games.pamcan.ghosts import NAMES
from games.pamcan.rules import (
    FRUIT_AT,
    GHOST_POINTS,
    READY_TICKS,
    PamcanRules,
    Phase,
)
from games.scene import Stage
from input.command import TICK
from input.pose import Pose, Vec3, bearing, clamp, sub, wrapped, yaw_pitch

NEAR_TILES = 7  # by the corridors, within which a ghost is pointed out
_MARGIN, _PANEL = 22.0, 232.0
_OPEN_SCALE, _OPEN_RISE = 2.1, 44.0
_MOST_ZOOM = 1.35  # of the map, which is large already
_POP_SECONDS = 1.1
_BLACKOUT_TICKS = 40
_UNLIT = rgba("#4a4e68")
_HEART = rgba("#ff5a8c")
_MOODS = {"scatter": MUTED, "chase": rgba("#ff7a66"), "fright": GOLD}


def _heart(sketch: Sketch, x: float, y: float, colour: Colour) -> None:
    sketch.disc(x - 4.4, y + 3, 5.4, colour).disc(x + 4.4, y + 3, 5.4, colour)
    sketch.polygon([(x, y - 10), (x + 8.8, y), (x, y + 3), (x - 8.8, y)], colour)


class Hud:
    def __init__(self, stage: Stage, rules: PamcanRules) -> None:
        self._rules, self._say = rules, stage.messages
        self._blackout = Sketch().box(centred(0, 0, 2e4, 2e4), (0.03, 0, 0.05, 1)).draw(stage.face)
        corner = stage.canvas.zoomed(stage.hud, -1, 1).attach_new_node("status")
        corner.set_pos(_MARGIN, 0, -_MARGIN)
        self._icons = corner.attach_new_node("icons")
        self._score = Label(corner, "", (18, -32), 36, bold=True)
        self._status = Label(corner, "", (18, -66), 18, MUTED, bold=True, width=196)
        self._drawn: tuple[int, ...] = ()

        self._pointers = []
        for index, colour in enumerate(palette.GHOSTS):
            holder = stage.hud.attach_new_node("pointer")
            arrow = Sketch().polygon([(0, 27), (-8, 17), (8, 17)], PAPER).draw(holder)
            signs = (chart.ghost_sign(index, colour), chart.ghost_sign(index, palette.PALE, True))
            self._pointers.append((holder, arrow, [sign.draw(holder) for sign in signs]))

        self._chart_corner = stage.canvas.zoomed(stage.hud, 1, 1, _MOST_ZOOM)
        self._chart = chart.Chart(self._chart_corner, rules)
        below = -self._chart.height / 2 - 28
        Sketch().box(centred(0, below, chart.WIDTH + 16, 30), GLASS, 12).draw(self._chart.node)
        bar = Rect(0, -15, chart.WIDTH + 16, 30)
        self._bar = Sketch().box(bar, faded(GOLD, 0.3), 12).draw(self._chart.node)
        self._bar.set_pos(-bar.width / 2, 0, below)
        self._mood = Label(self._chart.node, "", (0, below), 20, align="centre", bold=True)

        self._pop = stage.hud.attach_new_node("pop")
        self._pop.set_z(130)
        self._pop_shade = Sketch().box(centred(0, 0, 260, 74), GLASS, 36, 36).draw(self._pop)
        self._pop_text = Label(self._pop, "", (0, 0), 54, align="centre", bold=True)
        self._pop_age = self._opened = self._t = 0.0
        self._introduced: set[int] = set()
        self._toast = headline(stage.canvas, stage.hud)
        begin = "pamcan.hud.begin_brief" if rules.brief else "pamcan.hud.begin"
        self._toast.show(self._say(begin, goal=rules.goal), 6.0)

    def update(
        self, dt: float, view: Pose, events: Sequence[Event], ghosts: Sequence[Vec3]
    ) -> None:
        rules, say = self._rules, self._say
        self._t += dt
        for event in events:
            self._announce(event)
        self._score.set(str(rules.score))
        status = say("pamcan.hud.status", level=rules.options.level, pills=rules.to_go)
        if rules.brief:
            time = clock_text(math.ceil(two_minutes.SECONDS - rules.ticks * TICK))
            status = say("pamcan.hud.quota", time=time, eaten=rules.collected[0], goal=rules.goal)
        self._status.set(status)
        if (state := (rules.lives, rules.lives_lost, rules.fruits_eaten)) != self._drawn:
            self._drawn = state
            self._draw_icons()
        mood = "fright" if rules.fright_left else "chase" if rules.chasing else "scatter"
        self._mood.set(say(f"pamcan.hud.{mood}"))
        self._mood.node.set_color_scale(_MOODS[mood])
        self._bar.set_sx(max(1e-3, rules.fright_left / rules.fright_seconds))
        (self._bar.show if rules.fright_left else self._bar.hide)()
        self._toast.update(dt)
        self._point(view, ghosts)
        self._animate(dt)
        self._chart.update(view, self._t * BLINK_HZ % 1 < 0.5)

    def _animate(self, dt: float) -> None:
        rules = self._rules
        self._opened += (rules.map_open - self._opened) * min(1.0, dt * 12)
        inset = (_MARGIN + 8 + chart.WIDTH / 2, 0, _MARGIN + 8 + self._chart.height / 2)
        zoom = self._chart_corner.get_sx()
        corner = self._chart_corner.get_pos() / zoom
        self._chart.node.set_pos((corner - inset) * (1 - self._opened) - corner)
        self._chart.node.set_z(self._chart.node.get_z() + _OPEN_RISE / zoom * self._opened)
        self._chart.node.set_scale(1 + (_OPEN_SCALE / zoom - 1) * self._opened)

        self._pop_age += dt
        if rules.phase is Phase.READY:
            self._pop_text.set(self._say("pamcan.hud.ready"))
            self._pop.set_color_scale(GOLD)
            self._pop_age = min(self._pop_age, 0.3)
        self._pop_shade.set_sx((self._pop_text.width + 90) / 260)
        self._pop.set_scale(1 + 0.5 * math.exp(-14 * self._pop_age))
        self._pop.set_alpha_scale(clamp((_POP_SECONDS - self._pop_age) * 3, 0, 1))
        (self._pop.show if self._pop_age < _POP_SECONDS else self._pop.hide)()

        # The jump back to the start is made in the dark.
        dark = 0.0
        if rules.lives and rules.lives_lost and rules.phase is not Phase.HUNT:
            caught = rules.phase is Phase.CAUGHT
            from_jump = rules.phase_ticks if caught else READY_TICKS - rules.phase_ticks
            dark = max(0.0, 1 - from_jump / _BLACKOUT_TICKS)
        self._blackout.set_alpha_scale(dark)
        (self._blackout.show if dark else self._blackout.hide)()

    def _point(self, view: Pose, places: Sequence[Vec3]) -> None:
        """Ahead is up. What a hearing player learns from the ghosts' voices, these show."""
        rules, yaw = self._rules, yaw_pitch(view.orientation)[0]
        steps_to = rules.board.steps[rules.tile]
        for ghost, at, (holder, arrow, signs) in zip(
            rules.ghosts, places, self._pointers, strict=True
        ):
            steps = steps_to.get(ghost.toward, math.inf)
            if steps > NEAR_TILES or not ghost.abroad or rules.outcome:
                holder.hide()
                continue
            turn = wrapped(bearing(sub(at, view.position))[0] - yaw)
            holder.show()
            holder.set_pos(-250 * math.sin(turn), 0, 215 * math.cos(turn) - 10)
            holder.set_scale(2.0 - 0.9 * steps / NEAR_TILES)
            arrow.set_r(-math.degrees(turn))
            signs[ghost.frightened].show()
            signs[not ghost.frightened].hide()

    def _shout(self, text: str, colour: Colour) -> None:
        self._pop_text.set(text)
        self._pop.set_color_scale(colour)
        self._pop_age = 0.0

    def _announce(self, event: Event) -> None:
        rules, say, kind = self._rules, self._say, event.kind
        if kind in ("pill", "power"):
            self._chart.eat(rules.board.pills[event.index])
        if kind in ("power", "warning", "ripe", "fury", "life", "enough"):
            self._toast.show(say(f"pamcan.hud.{kind}"), 3.0)
        elif kind == "go":
            self._shout(say("pamcan.hud.go"), PAPER)
        elif kind == "gulp":
            points = GHOST_POINTS << max(0, rules.chain - 1)
            self._shout(say("pamcan.hud.points", points=points), palette.GHOSTS[event.index])
        elif kind == "fruit":
            self._shout(say("pamcan.hud.points", points=rules.fruit_points), palette.FRUIT)
        elif kind == "caught":
            ghost = say(f"pamcan.names.{NAMES[event.index]}")
            self._shout(say("pamcan.hud.caught", ghost=ghost), PAPER)
        elif kind == "release" and event.index not in self._introduced and not rules.fright_left:
            self._introduced.add(event.index)
            self._toast.show(say(f"pamcan.release.{NAMES[event.index]}"), 4.0)

    def _draw_icons(self) -> None:
        rules = self._rules
        self._icons.node().remove_all_children()
        sketch = Sketch().box(Rect(0, -88, _PANEL, 88), GLASS, 16)
        for index in range(len(FRUIT_AT)):
            colour = palette.FRUIT if index < rules.fruits_eaten else _UNLIT
            chart.fruit_sign(sketch, 182 + 24 * index, -34, colour)
        hearts = rules.lives + rules.lives_lost
        sketch.box(Rect(0, -140, 22 + 28 * hearts, 42), GLASS, 16)
        for index in range(hearts):
            _heart(sketch, 25 + 28 * index, -118, _HEART if index < rules.lives else _UNLIT)
        sketch.draw(self._icons)
