"""The keys still to find, hearts, oil, how noticeable the player is, and what to do next."""

from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, INK, MUTED, PAPER, Label, Rect, Sketch
from assets.colour import Colour, rgba
from assets.toast import headline
from assets.wording import clock_text
from games import two_minutes
from games.events import Event
from games.haunted_house.ghost import Mood
from games.haunted_house.ornaments import KEY_COLOURS, sign
from games.haunted_house.rules import LOW_OIL, HauntedRules
from games.hud import MARGIN, UNLIT, top_left
from games.scene import Stage

_GAUGE = 150.0
_BLOOD, _SAFE = rgba("#ff6c70"), rgba("#9ce0d0")
_ANNOUNCED = (
    *("wakes", "heard", "seen", "gives_up", "caught", "dust", "sneeze"),
    *("unlocked", "locked", "oil", "oil_low", "oil_out", "hurry"),
)
_STATUS_COLOURS = {"seen": _BLOOD, "loud": GOLD, "searching": GOLD, "lit": PAPER}


def _sign(sketch: Sketch, index: int, x: float, y: float, colour: Colour) -> None:
    if index == 1:  # A crescent is hollow, and so cannot be one polygon.
        sketch.disc(x, y, 10.5, colour).disc(x + 5, y + 2, 8.5, INK)
    else:
        sketch.polygon(sign(index) * 12 + (x, y), colour)


class Hud:
    def __init__(self, stage: Stage, rules: HauntedRules) -> None:
        self._rules, self._messages = rules, stage.messages
        corner = top_left(stage)
        self._signs = corner.attach_new_node("signs")
        self._room = Label(corner, "", (18, -26), 22, bold=True, width=140)
        self._clock = Label(corner, "", (214, -26), 18, MUTED, "right", bold=True)
        self._places = [
            Label(corner, "", (52, -62 - 30 * index), 18, bold=True, width=165)
            for index in range(len(rules.keys))
        ]

        corner = stage.canvas.zoomed(stage.hud, 1, 1).attach_new_node("vitals")
        corner.set_pos(-MARGIN - 216, 0, -MARGIN)
        back = Sketch().box(Rect(0, -112, 216, 112), GLASS, 16)
        back.box(Rect(48, -65, _GAUGE, 10), UNLIT, 5)
        back.disc(29, -63, 7, GOLD).polygon([(22.6, -60), (35.4, -60), (29, -48)], GOLD)
        back.draw(corner)
        self._hearts = corner.attach_new_node("hearts")
        self._hearts.set_pos(30, 0, -26)
        self._oil = Sketch().box(Rect(0, -65, _GAUGE, 10), PAPER, 5).draw(corner)
        self._oil.set_x(48)
        self._status = Label(corner, "", (18, -91), 18, bold=True, width=182)

        self._drawn: tuple[object, ...] = ()
        self._shown: tuple[object, ...] = ()
        self._loud = 0.0
        self._taught = False
        self._toast = headline(stage.canvas, stage.hud)
        self._toast.show(self._say("hud.start_brief" if rules.brief else "hud.start"), 7.0)

    def update(self, dt: float, events: Sequence[Event], throb: float) -> None:
        rules = self._rules
        self._loud -= dt
        for event in events:
            self._announce(event)
        self._toast.update(dt)
        self._hearts.set_scale(1 + 0.18 * throb)
        if (icons := (rules.hearts, *rules.has_key)) != self._drawn:
            self._drawn = icons
            self._draw_icons()
        status = self._describe()
        state = (int(rules.seconds), rules.room, status, round(rules.oil * 200))
        if state != self._shown:
            self._shown = state
            self._room.set(self._say(f"rooms.{rules.room.name}"))
            left = two_minutes.SECONDS - int(rules.seconds)
            self._clock.set(clock_text(left if rules.brief else rules.seconds))
            self._status.set(self._say(f"status.{status}"))
            self._status.node.set_color_scale(_STATUS_COLOURS.get(status, _SAFE))
            self._oil.set_sx(max(rules.oil, 1e-3))
            self._oil.set_color_scale(GOLD if rules.oil > LOW_OIL else _BLOOD)

    def _say(self, key: str, /, **values: object) -> str:
        return self._messages(f"haunted-house.{key}", **values)

    def _describe(self) -> str:
        rules = self._rules
        states = (
            ("hidden", rules.hidden),
            ("seen", rules.ghost.hunting),
            ("loud", self._loud > 0),
            ("searching", rules.ghost.mood in (Mood.SEARCH, Mood.INVESTIGATE)),
            ("lit", rules.shining),
            ("crouched", rules.avatar.mover.crouched),
        )
        return next((name for name, holds in states if holds), "dark")

    def _announce(self, event: Event) -> None:
        if event.kind in ("footstep", "teleport"):
            self._loud = 0.5 * event.index
        elif event.kind == "key":
            self._toast.show(self._say("hud.key", key=self._say(f"keys.{event.index + 1}")), 3.0)
        elif event.kind == "hide" and event.index:
            self._toast.show(self._say("hud.betrayed"), 3.0)
        elif event.kind == "wardrobe" and not self._taught:
            self._taught = True
            self._toast.show(self._say("hud.wardrobe"), 3.0)
        elif event.kind in _ANNOUNCED:
            seconds = 7.0 if event.kind in ("wakes", "unlocked") else 3.0
            self._toast.show(self._say(f"hud.{event.kind}", count=event.index), seconds)

    def _draw_icons(self) -> None:
        rules = self._rules
        height, named = 56 + 30 * len(rules.keys), rules.difficulty.names_rooms or rules.brief
        signs, hearts = Sketch().box(Rect(0, -height, 232, height), GLASS, 16), Sketch()
        for index, (key, held) in enumerate(zip(rules.keys, rules.has_key, strict=True)):
            _sign(
                signs, index, 30, -62 - 30 * index, rgba(KEY_COLOURS[index] if held else "#6b7085")
            )
            place = f"rooms.{key.room}" if named else f"floors.{index + 1}"
            self._places[index].set(self._say("hud.found" if held else place))
            self._places[index].node.set_color_scale(rgba(KEY_COLOURS[index]) if held else MUTED)
        for index in range(rules.difficulty.hearts):
            hearts.heart(34 * index, 0, 13, _BLOOD if index < rules.hearts else UNLIT)
        signs.redraw(self._signs)
        hearts.redraw(self._hearts)
