"""Which map this is, the gems gathered, the time left, and a tint under water."""

from collections.abc import Sequence

from assets.canvas import GLASS, MUTED, Label, Rect, Sketch, veil
from assets.colour import faded, rgba
from assets.toast import headline
from assets.wording import clock_text
from games.events import Event
from games.hud import top_left
from games.mcquake.roam import gems
from games.mcquake.roam.rules import TIME_LIMIT, RoamRules
from games.scene import Stage
from input.pose import Pose

NOTICE_SECONDS = 6.0
WARNING_SECONDS = 30
_BLINK_SECONDS = 0.3  # in which the view comes back after a sudden move


class Hud:
    def __init__(self, stage: Stage, rules: RoamRules, missing: int) -> None:
        """`missing` counts the textures that have stand-ins."""
        self._rules, self._say = rules, stage.messages
        say, level = self._say, rules.level
        self._water = veil(stage.face, rgba("#17566e", 0.45))
        self._blink = veil(stage.face, rgba("#0b0e18"))
        self._dark = 0.0

        corner = top_left(stage)
        back = corner.attach_new_node("back")
        name = Label(corner, level.file.name[:60], (18, -26), 24, bold=True, width=260)
        self._count = Label(corner, "", (46, -60), 20, bold=True)
        width = max(196.0, name.width + 36)
        self._clock = Label(corner, "", (width - 18, -60), 18, MUTED, "right", bold=True)
        sketch = Sketch().box(Rect(0, -84, width, 84), GLASS, 16)
        sketch.polygon([(28, -70), (38, -57), (18, -57)], faded(gems.COLOUR, 0.75))
        sketch.polygon([(18, -56), (38, -56), (33, -50), (23, -50)], gems.COLOUR).draw(back)

        self._toast = headline(stage.canvas, stage.hud, size=20)
        self._notices = [level.title] if level.title else []
        if others := level.file.others:
            archive = level.file.path.name[:40]
            self._notices[:] = [say("mcquake.roam.hud.first", count=others + 1, file=archive)]
        if missing:
            self._notices.append(say("mcquake.roam.hud.missing", count=missing))
        if level.gems:
            self._notices.append(say("mcquake.roam.hud.find"))
        self._until_notice = 0.0
        self._warned = False

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules, say = self._rules, self._say
        self._until_notice -= dt
        if self._notices and self._until_notice <= 0:
            self._tell(self._notices.pop(0))
        for event in events:
            if event.kind in ("fall", "teleporter", "respawn"):
                self._dark = 1.0
            if event.kind in ("fall", "splash"):
                self._tell(say(f"mcquake.roam.hud.{event.kind}"))
            elif event.kind == "gem" and not rules.gems:
                self._tell(say("mcquake.roam.hud.all_gems"))
        left = TIME_LIMIT - rules.seconds
        if left <= WARNING_SECONDS and not self._warned:
            self._warned = True
            self._tell(say("mcquake.roam.hud.ending", seconds=WARNING_SECONDS))
        self._count.set(f"{rules.gems_found}/{len(rules.level.gems)}")
        self._clock.set(clock_text(left))
        self._toast.update(dt)
        (self._water.show if rules.level.in_water(view.position) else self._water.hide)()
        self._dark = max(0.0, self._dark - dt / _BLINK_SECONDS)
        if self._dark:
            self._blink.set_alpha_scale(self._dark)
        (self._blink.show if self._dark else self._blink.hide)()

    def _tell(self, text: str) -> None:
        self._toast.show(text, NOTICE_SECONDS)
        self._until_notice = NOTICE_SECONDS
