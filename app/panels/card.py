"""The menu's page for one game: its picture, how to play, best scores, and how to start it."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from panda3d.core import Texture

from app.choice import HEADSET, Choice
from app.pairing import valid_techniques
from app.panels.briefing import how_to_play
from app.panels.controls import controls_hint, input_name
from app.panels.panel import CARD, ROW, Control, Panel
from app.shell import Shell
from assets.canvas import GOLD, INK, MUTED, PAPER, Rect, Sketch
from assets.colour import faded, rgba
from assets.wording import clock_text
from games.game import DIFFICULTIES
from games.table import GAMES
from locomotion.in_place.technique import NAME as IN_PLACE

_CARD = Rect(-604, -310, 1208, 578)
_PICTURE = Rect(-580, -136, 676, 380)
_LEFT, _WIDTH = 126.0, 454.0  # of the right-hand column
_OPTIONS_HEIGHT = 211.0
_BEST_SCORES = 3
_TAB_MARGIN = 6  # letters' widths round a game's name
_LOGO = ((-596, 304, 5.5, "#ff6f91"), (-582, 322, 7, "#58b9ff"), (-561, 316, 10, "#ffc55a"))


class GameCard(Panel):
    def __init__(
        self,
        shell: Shell,
        inputs: Mapping[str, Set[str]],
        picture: Callable[[str], Texture | None],
        play: Callable[[Choice], None],
        settings: Callable[[], None],
        calibrate: Mapping[str, Callable[[], None]],
        teach: Callable[[str], None] | None = None,
    ) -> None:
        """`inputs` holds what each one provides, and `calibrate` the way to set some of them up."""
        super().__init__(shell, dim=False)
        if shell.choice.map_file:
            shell.choice = replace(shell.choice, map_file=None, mode=None)
        self._inputs, self._picture, self._play, self._settings = inputs, picture, play, settings
        self._calibrate, self._teach = calibrate, teach
        self._change()

    def draw(self) -> None:
        say, choice = self.say, self.shell.choice
        self.card(_CARD)
        self._draw_picture(choice.game)
        how_to_play(self, choice, _PICTURE.left + 4, -166, 18, _PICTURE.width)
        self.text(say(f"{choice.game}.title"), _LEFT, 214, 46, bold=True, width=_WIDTH)
        self.text(say(choice.wording(say, "tagline")), _LEFT, 170, 18, MUTED, width=_WIDTH)
        self.button(
            Rect(_LEFT, 84, _WIDTH, 58),
            say("menu.play"),
            lambda: self._play(self.shell.choice),
            primary=True,
        )
        # Beside Play, left and right turn to another game's card.
        self.controls[0] = replace(self.controls[0], adjust=self._turn_card)
        self._draw_options(choice)
        self._draw_scores(choice)
        self._draw_header(choice)
        self._draw_extras(choice)
        hint = controls_hint(self.shell, choice, choice.input, choice.locomotion or "")
        self.text(hint, 0, -335, 16, faded(PAPER, 0.8), align="centre", bold=True, width=1200)

    def _usable_inputs(self, choice: Choice) -> list[str]:
        display = self.shell.display
        headset = display.worn or display.headset_offered() or choice.input == HEADSET
        return [
            name
            for name, has in self._inputs.items()
            if valid_techniques(choice.needs, has) and (headset or name != HEADSET)
        ]

    def _change(self, **changes: Any) -> None:
        """Change the choice, and then whatever else no longer goes with it."""
        choice = replace(self.shell.choice, **changes)
        inputs = self._usable_inputs(choice)
        source = choice.input if choice.input in inputs else inputs[0]
        valid = valid_techniques(choice.needs, self._inputs[source])
        moving = choice.spec.locomotion or self.shell.settings.moving
        best = moving if source == HEADSET and choice.travels else valid[0]
        kept = choice.locomotion in valid and "input" not in changes
        locomotion = choice.locomotion if kept else best
        self.shell.choice = replace(choice, input=source, locomotion=locomotion)

    def _choose_game(self, game: str) -> None:
        self._change(game=game, level=1, mode=None, switches=())
        self.focus = 0

    def _turn_card(self, step: int) -> None:
        games = list(GAMES)
        self._choose_game(games[(games.index(self.shell.choice.game) + step) % len(games)])

    def _draw_picture(self, game: str) -> None:
        if texture := self._picture(game):
            Sketch().box(_PICTURE, (1, 1, 1, 1), 14).draw(self.over, (texture, _PICTURE))
        else:
            self.sketch.box(_PICTURE, faded(PAPER, 0.06), 14)
            self.text(self.say("menu.painting"), *_PICTURE.centre, 18, MUTED, align="centre")

    def _draw_options(self, choice: Choice) -> None:
        say, spec = self.say, choice.spec
        rows: list[tuple[str, Sequence[Any], object, Callable[[Any], str]]] = []
        if len(spec.modes) > 1:
            rows.append(
                (
                    "mode",
                    list(spec.modes),
                    choice.mode_name,
                    lambda name: say(f"{choice.game}.modes.{name}"),
                )
            )
        if spec.levels > 1:
            rows.append(
                (
                    "level",
                    range(1, spec.levels + 1),
                    choice.level,
                    lambda n: say("menu.level_of", level=n, levels=spec.levels),
                )
            )
        techniques = valid_techniques(choice.needs, self._inputs[choice.input])
        rows += [
            (
                "difficulty",
                DIFFICULTIES,
                choice.difficulty,
                lambda name: say(f"difficulties.{name}"),
            ),
            ("input", self._usable_inputs(choice), choice.input, partial(input_name, self.shell)),
            ("locomotion", techniques, choice.locomotion, lambda name: say(f"techniques.{name}")),
        ]
        pitch = min(ROW + 3, _OPTIONS_HEIGHT / (len(rows) + len(spec.switches)))
        rects = (Rect(_LEFT, 75 - row * pitch, _WIDTH, pitch - 6) for row in count(1))
        for (field, values, value, name), rect in zip(rows, rects, strict=False):
            pick = partial(self._pick, field, values)
            self.choice(
                rect,
                say(f"menu.{field}"),
                [name(each) for each in values],
                values.index(value),
                pick,
            )
        for switch, rect in zip(spec.switches, rects, strict=False):
            title, texts = (
                say(f"{choice.game}.options.{switch}"),
                [say("settings.off"), say("settings.on")],
            )
            self.choice(
                rect, title, texts, switch in choice.switches, partial(self._switch, switch)
            )

    def _switch(self, name: str, on: int) -> None:
        others = tuple(each for each in self.shell.choice.switches if each != name)
        self._change(switches=(*others, name) if on else others)

    def _pick(self, field: str, values: Sequence[Any], index: int) -> None:
        self._change(**{field: values[index]})

    def _draw_scores(self, choice: Choice) -> None:
        self.heading(self.say("menu.best_scores"), _LEFT + 2, -166)
        table = (choice.game, choice.mode_name, choice.level, choice.difficulty)
        best = self.shell.scores.best(*table, _BEST_SCORES)
        for place in range(_BEST_SCORES):
            y = -198 - place * 34
            self.sketch.box(Rect(_LEFT, y - 15, _WIDTH, 30), faded(PAPER, 0.05), 8)
            self.text(str(place + 1), _LEFT + 18, y, 17, MUTED, align="centre", bold=True)
            score = best[place] if place < len(best) else None
            for star in range(3):
                lit = score and star < score.stars
                self.sketch.star(
                    _LEFT + _WIDTH - 64 + star * 22, y, 9.5, GOLD if lit else faded(PAPER, 0.12)
                )
            if score:
                self.text(
                    self.say("results.score", score=score.score), _LEFT + 44, y, 19, bold=True
                )
                self.text(
                    clock_text(score.seconds), _LEFT + 340, y, 17, MUTED, align="right", bold=True
                )
            elif place == 0:
                self.text(self.say("menu.no_scores"), _LEFT + 44, y, 17, MUTED)

    def _draw_header(self, choice: Choice) -> None:
        for x, y, radius, colour in _LOGO:
            self.sketch.disc(x, y, radius, rgba(colour))
        self.text(self.say("app.name"), -540, 312, 42, bold=True)
        self.button(Rect(372, 292, 124, 40), self.say("menu.settings"), self._settings)
        self.button(Rect(508, 292, 96, 40), self.say("menu.quit"), self._quit)
        titles, left = {game: self.say(f"{game}.title") for game in GAMES}, -360.0
        shares = {game: len(title) + _TAB_MARGIN for game, title in titles.items()}
        for game, title in titles.items():
            width = min(180.0, 716 * shares[game] / sum(shares.values()))
            rect, chosen = Rect(left, 292, width - 8, 40), game == choice.game
            left += width
            self.sketch.box(rect, PAPER if chosen else faded(INK, 0.55))
            self.text(
                title,
                *rect.centre,
                17,
                INK if chosen else PAPER,
                align="centre",
                bold=True,
                width=rect.width - 14,
            )
            self.controls.append(Control(rect, partial(_clicked, partial(self._choose_game, game))))

    def _draw_extras(self, choice: Choice) -> None:
        """Buttons on the picture, for what only some players have."""
        display = self.shell.display
        items: list[tuple[str, Callable[[], None]]] = []
        if display.worn or display.headset_offered():
            items.append(("menu.take_off" if display.worn else "menu.wear", self._move_display))
        puppeteering = display.worn and choice.locomotion == "puppet"
        if choice.input in self._calibrate and (choice.input != HEADSET or puppeteering):
            items.append(("menu.calibrate", self._calibrate[choice.input]))
        if (
            self._teach
            and choice.locomotion == IN_PLACE
            and (choice.input != HEADSET or display.worn)
        ):
            items.append(("menu.teach", partial(self._teach, choice.input)))
        for index, (key, action) in enumerate(items):
            rect = Rect(_PICTURE.right - 222, _PICTURE.top - 54 - 50 * index, 210, 42)
            Sketch().box(rect, CARD, 21).draw(self.over)
            text = self.say(key, input=input_name(self.shell, choice.input))
            self.text(text, *rect.centre, 18, GOLD, align="centre", bold=True, width=186)
            self.controls.append(Control(rect, partial(_clicked, action)))

    def _move_display(self) -> None:
        if self.shell.display.worn:
            self.shell.display.take_off()
            self._change(input="keyboard")
        elif self.shell.wear():
            self._change(input=HEADSET)

    def _quit(self) -> None:
        self.shell.running = False


def _clicked(action: Callable[[], None], _: float | None) -> None:
    action()
