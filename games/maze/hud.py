"""The clock, the stars still to be had, keys, apples, the map and what to do next."""

from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, INK, PAPER, Label, Rect, Sketch
from assets.colour import Colour, rgba
from assets.toast import headline
from assets.wording import clock_text
from games.events import Event
from games.hud import Status
from games.maze import chart
from games.maze.masonry import KEY_COLOURS
from games.maze.rules import SUNSET_WARNING, MazeRules
from games.scene import Stage
from input.pose import Pose


def _key_icon(sketch: Sketch, index: int, x: float, y: float, colour: Colour) -> None:
    chart.key_sign(sketch, index, x, y + 7, 8.5, colour)
    chart.key_sign(sketch, index, x, y + 7, 3.5, INK)
    for part in (
        Rect(x - 2, y - 16, 4, 17),
        Rect(x + 2, y - 15, 6, 3.5),
        Rect(x + 2, y - 9, 5, 3.5),
    ):
        sketch.box(part, colour, 1)


class Hud:
    def __init__(self, stage: Stage, rules: MazeRules) -> None:
        self._rules, self._say = rules, stage.messages
        self._status = Status(stage, 232)
        self._apples = Label(self._status.node, "", (50, -122), 20, bold=True)
        self._drawn: tuple[object, ...] = ()
        self._chart = chart.Chart(stage.canvas.zoomed(stage.hud, 1, 1), rules)
        self._toast = headline(stage.canvas, stage.hud)
        self._toast.show(self._objective("start"), 7.0)

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules, say = self._rules, self._say
        for event in events:
            self._announce(event)
        self._status.figure.set(clock_text(rules.seconds))
        if rules.seconds <= rules.par and not rules.brief:
            note = say("maze.hud.par", level=rules.options.level, time=clock_text(rules.par))
        else:
            note = say("maze.hud.sunset", time=clock_text(rules.sunset - rules.seconds))
        self._status.note.set(note)
        state = (rules.stars, sum(rules.has_key), rules.apples_found)
        if state != self._drawn:
            self._drawn = state
            self._draw_icons()
        self._toast.update(dt)
        self._chart.update(dt, view)

    def _objective(self, wording: str = "find_key") -> str:
        rules = self._rules
        if all(rules.has_key):
            return self._say("maze.hud.find_tower")
        return self._say(f"maze.hud.{wording}", key=self._key_name(rules.has_key.index(False)))

    def _key_name(self, index: int) -> str:
        return self._say.under("maze.keys")[index]

    def _announce(self, event: Event) -> None:
        if event.kind in ("key", "locked"):
            self._toast.show(
                self._say(f"maze.hud.{event.kind}", key=self._key_name(event.index)), 4.0
            )
        if event.kind == "key":
            self._chart.remove_key(event.index)
        elif event.kind == "gate":
            self._chart.remove_gate(event.index)
            self._toast.show(self._objective(), 4.0)
        elif event.kind == "dusk":
            self._toast.show(self._say("maze.hud.dusk", seconds=round(SUNSET_WARNING)), 5.0)

    def _draw_icons(self) -> None:
        rules = self._rules
        sketch = self._status.plate(rules.stars)
        sketch.box(Rect(0, -146, 130 + 34 * len(rules.has_key), 48), GLASS, 16)
        sketch.disc(26, -124, 9.5, GOLD).disc(32, -124, 9.5, GOLD)
        sketch.polygon([(29, -116), (36, -113), (38, -107), (31, -109)], rgba("#8fc858"))
        for index, held in enumerate(rules.has_key):
            x = 138 + 34 * index
            _key_icon(sketch, index, x, -122, KEY_COLOURS[index] if held else rgba("#6b7085"))
            if held:
                sketch.line((x + 6, -131), (x + 10, -136), 3, PAPER)
                sketch.line((x + 9, -136), (x + 17, -124), 3, PAPER)
        sketch.redraw(self._status.back)
        self._apples.set(f"{rules.apples_found}/{len(rules.layout.apples)}")
