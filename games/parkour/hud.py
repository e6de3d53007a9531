"""The clock, coins, split times, the way round the course, advice, and the tutorial's lessons."""

from collections.abc import Sequence

from assets.canvas import GLASS, GOLD, INK, MUTED, PAPER, Label, Rect, Sketch, centred, veil
from assets.colour import Colour, faded, rgba
from assets.toast import headline
from assets.wording import clock_text
from games.events import Event, Outcome
from games.hud import MARGIN, UNLIT, Status
from games.laps import Lap
from games.parkour.buttons import TAP_SECONDS
from games.parkour.cast import Ghost
from games.parkour.course import BLOCK, STAGES
from games.parkour.lessons import LESSONS
from games.parkour.materials import ACTS
from games.parkour.obstacles import BAR_HEIGHT, GAIT, SIZES
from games.parkour.rules import WARNING_SECONDS, ParkourRules, lap_text
from games.scene import Controls, Stage
from input.pose import Vec3, clamp

_WIDTH, _TRACK = 250.0, 380.0
_AHEAD, _BEHIND, _GHOST = rgba("#8be3a8"), rgba("#ff9c9c"), rgba("#b5e6ff")
_WRONG_BLOCKS = 2
_SPLASH_SECONDS, _CURTAIN_SECONDS = 0.7, 1.2


def _colour(act: int) -> Colour:
    red, green, blue = ACTS[act].tolist()
    return (red, green, blue, 1.0)


def lesson_text(stage: Stage, controls: Controls, lesson: str) -> str:
    """Worded for the technique and the controls in use."""
    technique, kind = controls.technique, controls.kind
    keys = (
        f"parkour.teach.{table}.{lesson}"
        for table in (f"{technique}-{kind}", technique, kind, "any")
    )
    return stage.messages(
        next(key for key in keys if stage.messages.get(key, "")), **controls.names
    )


class LessonCard:
    def __init__(self, stage: Stage, rules: ParkourRules) -> None:
        self._stage, self._rules = stage, rules
        self._node = stage.canvas.zoomed(stage.hud, 0, 1).attach_new_node("lesson")
        Sketch().box(centred(0, -92, 700, 140), faded(INK, 0.96), 20).box(
            centred(0, -146, 640, 6), UNLIT, 3
        ).draw(self._node)
        self._bar = Sketch().box(Rect(0, -149, 640, 6), GOLD, 3).draw(self._node)
        self._bar.set_x(-320)
        self._title = Label(self._node, "", (-320, -58), 36, GOLD, bold=True)
        self._count = Label(self._node, "", (320, -58), 18, MUTED, "right", bold=True)
        self._text = Label(self._node, "", (-320, -98), 20, bold=True, width=640, wrap=True)

    def update(self) -> None:
        lessons, say = self._rules.lessons, self._stage.messages
        assert lessons
        lesson = None if lessons.praising else lessons.present
        self._title.set(say(f"parkour.lessons.{lesson}") if lesson else say("parkour.hud.praise"))
        self._text.set(lesson_text(self._stage, self._stage.controls(), lesson) if lesson else "")
        self._count.set(
            say("parkour.hud.lesson", number=lessons.done + bool(lesson), count=len(LESSONS))
        )
        self._bar.set_sx(max(lessons.progress if lesson else 1.0, 1e-3))


class Scoreboard:
    def __init__(self, stage: Stage, rules: ParkourRules, ghost: Ghost) -> None:
        self._rules, self._say, self._ghost = rules, stage.messages, ghost
        self._status = Status(stage, _WIDTH, figure_width=125)
        self._coins = Label(self._status.node, "", (50, -122), 22, bold=True)
        self._splits = self._status.node.attach_new_node("splits")
        self._drawn: tuple[object, ...] = ()

        track = stage.canvas.edge(stage.hud, 0, 1).attach_new_node("track")
        track.set_pos(-_TRACK / 2, 0, -MARGIN - 20)
        sketch = Sketch().box(Rect(-22, -20, _TRACK + 48, 40), GLASS, 20)
        sketch.box(Rect(0, -8, _TRACK, 4), UNLIT, 2)
        for act, number in enumerate(rules.course.banners):
            x = self._along(rules.course.blocks[number].at(0, 0))
            sketch.line((x, -8), (x, 13), 2, PAPER).polygon(
                [(x, 2), (x + 14, 8), (x, 14)], _colour(act)
            )
        sketch.draw(track)
        self._ghost_dot = Sketch().disc(0, -6, 6, _GHOST).draw(track)
        self._dot = Sketch().disc(0, -6, 9, INK).disc(0, -6, 7, GOLD).draw(track)

    def update(self) -> None:
        rules, say = self._rules, self._say
        self._status.figure.set(lap_text(rules.seconds))
        if rules.needed or rules.seconds > rules.par or rules.seconds_left < WARNING_SECONDS:
            note = say("parkour.hud.curtain", time=clock_text(max(rules.seconds_left, 0)))
        else:
            note = say("parkour.hud.par", time=clock_text(rules.par))
        self._status.note.set(note)
        coins, scale = sum(rules.taken), rules.avatar.mover.scale
        size = min(SIZES, key=lambda each: abs(each - scale))
        state = (rules.stars, coins, size)
        if state != self._drawn:
            self._coins.set(
                f"{coins} / {rules.needed if coins < rules.needed else len(rules.coins)}"
            )
            if state[::2] != self._drawn[::2]:
                self._draw_icons(state[0], size)
            self._drawn = state
        self._dot.set_x(self._along(rules.avatar.feet) if rules.banners_passed else 0.0)
        (self._ghost_dot.show if self._ghost.feet else self._ghost_dot.hide)()
        if self._ghost.feet:
            self._ghost_dot.set_x(self._along(self._ghost.feet))

    def show_splits(self, best: Lap | None) -> None:
        self._splits.node().remove_all_children()
        splits = self._rules.splits
        if splits:
            height = 16 + 26 * len(splits)
            Sketch().box(Rect(0, -156 - height, _WIDTH, height), GLASS, 16).draw(self._splits)
        for act, seconds in enumerate(splits):
            y = -177 - 26 * act
            name = self._say("parkour.hud.act", act=act + 1)
            Label(self._splits, name, (18, y), 17, MUTED, bold=True)
            Label(self._splits, lap_text(seconds), (160, y), 18, align="right", bold=True)
            if best and len(best.splits) == STAGES:
                gap = seconds - best.splits[act]
                colour = _BEHIND if gap > 0 else _AHEAD
                Label(self._splits, f"{gap:+.1f}", (_WIDTH - 18, y), 18, colour, "right", True, 66)

    def _along(self, feet: Vec3) -> float:
        course = self._rules.course
        shortcut, number = course.shortcut_at(feet), course.number_at(feet)
        if shortcut:
            place = shortcut.leaves + (shortcut.joins - shortcut.leaves) * (
                shortcut.block.ahead_of(feet) / BLOCK + 0.5
            )
        else:
            place = (number or 0) + course.blocks[number or 0].ahead_of(feet) / BLOCK
        first, last = course.banners[0], course.banners[-1]
        return _TRACK * clamp((place - first) / (last - first), 0, 1)

    def _draw_icons(self, stars: int, size: float) -> None:
        sketch = self._status.plate(stars).box(Rect(0, -146, _WIDTH, 48), GLASS, 16)
        sketch.disc(28, -122, 13, GOLD).star(28, -122, 8, PAPER)
        for index, each in enumerate(SIZES):
            x, tall, colour = 170 + 25 * index, 14.0 + 8 * index, PAPER if each == size else UNLIT
            sketch.polygon(
                [(x - tall / 4, -137), (x + tall / 4, -137), (x, tall * 0.62 - 137)], colour
            )
            sketch.disc(x, tall * 0.8 - 137, tall / 5, colour)
        sketch.redraw(self._status.back)


class Hud:
    def __init__(self, stage: Stage, rules: ParkourRules, ghost: Ghost) -> None:
        self._rules, self._say, self._ghost = rules, stage.messages, ghost
        self._card = LessonCard(stage, rules) if rules.lessons else None
        self._board = None if rules.lessons else Scoreboard(stage, rules, ghost)
        self._toast = headline(stage.canvas, stage.hud, -200 if rules.lessons else -100)
        self._tint = veil(stage.face, (1, 1, 1, 1))
        self._wet = self._curtain = 0.0
        self._advised: str | None = None
        self._furthest = 0  # block, in this stage
        if rules.needed:
            self._toast.show(self._say("parkour.hud.gather", coins=rules.needed), 6.0)
        elif not rules.lessons:
            self._toast.show(self._say("parkour.hud.start"), 8.0)

    def update(self, dt: float, events: Sequence[Event]) -> None:
        for event in events:
            self._announce(event)
        for part in (self._card, self._board):
            if part:
                part.update()
        if (advice := self._advice()) != self._advised:
            self._advised = advice
            if advice:
                self._toast.show(self._say(f"parkour.hud.{advice}"))
            else:
                self._toast.dismiss()
        self._toast.update(dt)
        self._wet = max(0.0, self._wet - dt / _SPLASH_SECONDS)
        if self._rules.outcome is Outcome.LOST:
            self._curtain = min(1.0, self._curtain + dt / _CURTAIN_SECONDS)
        if self._curtain or self._wet:
            self._tint.set_color_scale(
                rgba("#5c0d22", 0.8 * self._curtain)
                if self._curtain
                else rgba("#6cc8ee", 0.6 * self._wet)
            )
        (self._tint.show if self._curtain or self._wet else self._tint.hide)()

    def _advice(self) -> str | None:
        rules, blocks = self._rules, self._rules.course.blocks
        block, mover = blocks[rules.block], rules.avatar.mover
        back = (self._furthest - rules.block) % len(blocks)
        if back > len(blocks) // 2 or rules.lessons:
            self._furthest, back = rules.block, 0
        if (rules.buttons.firing or 0.0) > TAP_SECONDS:
            return "respawning"
        if back >= _WRONG_BLOCKS:
            return "wrong_way"
        if (
            block.kind == "a"
            and block.ahead_of(mover.feet) < 0
            and mover.scale * GAIT.height > BAR_HEIGHT
        ):
            return "too_large"
        return {"m": "shrink_here", "h": "grow_here"}.get(block.kind)

    def _announce(self, event: Event) -> None:
        rules, say, best = self._rules, self._say, self._ghost.lap
        if event.kind == "banner" and self._board:
            self._board.show_splits(best)
            if event.index == 0 and not rules.needed:
                self._toast.show(say("parkour.hud.go"), 4.0)
            elif 0 < event.index < STAGES:
                time = lap_text(rules.splits[-1])
                self._toast.show(say("parkour.hud.split", act=event.index, time=time), 2.5)
        elif event.kind == "won" and rules.lap and best and rules.lap.seconds < best.seconds:
            self._toast.show(say("parkour.hud.best", time=lap_text(rules.lap.seconds)), 4.0)
        elif event.kind == "coin" and sum(rules.taken) == rules.needed:
            self._toast.show(say("parkour.hud.enough"), 4.0)
        elif event.kind == "warning":
            self._toast.show(say("parkour.hud.warning", seconds=round(WARNING_SECONDS)), 4.0)
        elif event.kind == "splash":
            self._wet = 1.0
        elif event.kind == "fall":
            self._furthest = rules.course.number_at(event.position) or 0
