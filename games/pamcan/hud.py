"""Score, lives, the ghosts' mood, the map, and signs that point to ghosts close by."""

import math
from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, PAPER, Rect, Sketch, veil
from assets.colour import rgba
from assets.toast import Shout, headline
from assets.wording import clock_text
from games import two_minutes
from games.events import Event
from games.hud import Status, off_view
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
from input.pose import Pose, Vec3

NEAR_TILES = 7  # by the corridors, within which a ghost is pointed out
_MOST_ZOOM = 1.35  # of the map, which is large already
_CAUGHT_SECONDS = 1.1
_BLACKOUT_TICKS = 40
_SPENT = rgba("#4a4e68")
_HEART = rgba("#ff5a8c")


class Hud:
    def __init__(self, stage: Stage, rules: PamcanRules) -> None:
        self._rules, self._say = rules, stage.messages
        self._blackout = veil(stage.face, (0.03, 0, 0.05, 1))
        self._status = Status(stage, 232)
        self._drawn: tuple[int, ...] = ()

        self._pointers = []
        for index, colour in enumerate(palette.GHOSTS):
            holder = stage.hud.attach_new_node("pointer")
            arrow = Sketch().polygon([(0, 27), (-8, 17), (8, 17)], PAPER).draw(holder)
            signs = (chart.ghost_sign(index, colour), chart.ghost_sign(index, palette.PALE, True))
            self._pointers.append((holder, arrow, [sign.draw(holder) for sign in signs]))

        corner = stage.canvas.zoomed(stage.hud, 1, 1, _MOST_ZOOM)
        self._chart = chart.Chart(corner, rules, stage.messages)
        self._shout = Shout(stage.hud, (0, 130), 54)
        self._announce(Event("ready"))
        self._t = 0.0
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
        self._status.figure.set(str(rules.score))
        status = say("pamcan.hud.status", level=rules.options.level, pills=rules.to_go)
        if rules.brief:
            time = clock_text(math.ceil(two_minutes.SECONDS - rules.ticks * TICK))
            status = say("pamcan.hud.quota", time=time, eaten=rules.collected[0], goal=rules.goal)
        self._status.note.set(status)
        if (state := (rules.lives, rules.lives_lost, rules.fruits_eaten)) != self._drawn:
            self._drawn = state
            self._draw_icons()
        self._toast.update(dt)
        self._shout.update(dt)
        self._point(view, ghosts)
        self._black_out()
        self._chart.update(dt, view, self._t * BLINK_HZ % 1 < 0.5)

    def _black_out(self) -> None:
        """The jump back to the start is made in the dark."""
        rules, dark = self._rules, 0.0
        if rules.lives and rules.lives_lost and rules.phase is not Phase.HUNT:
            caught = rules.phase is Phase.CAUGHT
            from_jump = rules.phase_ticks if caught else READY_TICKS - rules.phase_ticks
            dark = max(0.0, 1 - from_jump / _BLACKOUT_TICKS)
        self._blackout.set_alpha_scale(dark)
        (self._blackout.show if dark else self._blackout.hide)()

    def _point(self, view: Pose, places: Sequence[Vec3]) -> None:
        """Ahead is up. What a hearing player learns from the ghosts' voices, these show."""
        rules = self._rules
        steps_to = rules.board.steps[rules.tile]
        for ghost, at, (holder, arrow, signs) in zip(
            rules.ghosts, places, self._pointers, strict=True
        ):
            steps = steps_to.get(ghost.toward, math.inf)
            if steps > NEAR_TILES or not ghost.abroad or rules.outcome:
                holder.hide()
                continue
            turn = off_view(view, at)
            holder.show()
            holder.set_pos(-250 * math.sin(turn), 0, 215 * math.cos(turn) - 10)
            holder.set_scale(2.0 - 0.9 * steps / NEAR_TILES)
            arrow.set_r(-math.degrees(turn))
            signs[ghost.frightened].show()
            signs[not ghost.frightened].hide()

    def _announce(self, event: Event) -> None:
        rules, say, shout, kind = self._rules, self._say, self._shout.say, event.kind
        if kind in ("pill", "power"):
            self._chart.eat(rules.board.pills[event.index])
        if kind in ("power", "warning", "ripe", "fury", "life", "enough"):
            self._toast.show(say(f"pamcan.hud.{kind}"), 3.0)
        elif kind == "ready":
            shout(say("pamcan.hud.ready"), GOLD, math.inf)
        elif kind == "go":
            shout(say("pamcan.hud.go"))
        elif kind == "gulp":
            points = GHOST_POINTS << max(0, rules.chain - 1)
            shout(say("pamcan.hud.points", points=points), palette.GHOSTS[event.index])
        elif kind == "fruit":
            shout(say("pamcan.hud.points", points=rules.fruit_points), palette.FRUIT)
        elif kind == "caught":
            ghost = say(f"pamcan.names.{NAMES[event.index]}")
            shout(say("pamcan.hud.caught", ghost=ghost), seconds=_CAUGHT_SECONDS)
        elif kind == "release" and event.index not in self._introduced and not rules.fright_left:
            self._introduced.add(event.index)
            self._toast.show(say(f"pamcan.release.{NAMES[event.index]}"), 4.0)

    def _draw_icons(self) -> None:
        rules = self._rules
        sketch = self._status.plate()
        for index in range(len(FRUIT_AT)):
            colour = palette.FRUIT if index < rules.fruits_eaten else _SPENT
            chart.fruit_sign(sketch, 182 + 24 * index, -34, colour)
        hearts = rules.lives + rules.lives_lost
        sketch.box(Rect(0, -140, 22 + 28 * hearts, 42), GLASS, 16)
        for index in range(hearts):
            sketch.heart(25 + 28 * index, -118, 10.5, _HEART if index < rules.lives else _SPENT)
        sketch.redraw(self._status.back)
