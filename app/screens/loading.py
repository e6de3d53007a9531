"""Shows how to play while a game's scene is baked on the worker thread."""

from collections.abc import Callable
from functools import partial

from app.display.view import DisplayEvent, FocusLost
from app.match import Match
from app.panels.briefing import Briefing
from app.panels.controls import controls_hint, hint_for
from app.pilot import Pilot
from app.postcard import Postcard
from app.screens.screen import Screen
from app.shell import Shell
from games.scene import SceneBuilder


class Loading(Screen):
    loading = True

    def __init__(
        self,
        shell: Shell,
        match: Match,
        play: Callable[[SceneBuilder | None], Screen],
        pilot: Pilot | None = None,
    ) -> None:
        """With a pilot, its controls are shown too."""
        super().__init__(shell)
        self._play = play
        self._left = False  # whether the player has gone to another window meanwhile
        shell.match = match
        if not shell.display.draws:
            shell.next_screen = partial(play, None)
            return
        self._baking = shell.in_background(
            partial(match.choice.spec.bake, match.rules, shell.cache)
        )
        self.poll()
        if not shell.next_screen:
            self.enter_lobby()
            choice, hint = match.choice, ""
            if pilot and pilot.directed:
                hint = hint_for(shell, choice, choice.input, pilot)
            elif pilot and not choice.autoplay:  # Its input has sensed nothing yet.
                hint = controls_hint(shell, choice, choice.input, pilot.locomotion)
            self.open(Briefing(shell, choice, hint, Postcard(shell, choice.game).texture))

    def handle(self, event: DisplayEvent) -> None:
        self._left |= isinstance(event, FocusLost)

    def poll(self) -> None:
        if self._baking.done():
            self.shell.next_screen = self._start

    def _start(self) -> Screen:
        screen = self._play(self._baking.result())
        if self._left:
            screen.handle(FocusLost())
        return screen
