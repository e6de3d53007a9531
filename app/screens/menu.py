"""The menu: a card for each game, and the settings."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.calibration.routines import routines_for
from app.choice import HEADSET, Choice
from app.panels.card import GameCard
from app.panels.settings import settings_panel
from app.postcard import Postcard
from app.screens.calibration import Calibration
from app.screens.foyer import Foyer
from app.screens.start import open_menu, start_game
from app.shell import Shell
from assets import panel_sounds
from hardware.combined import Combined
from hardware.table import open_sources, sources
from input.errors import BadInputError, MissingDeviceError
from input.source import Capability


class Menu(Foyer):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._postcards: dict[str, Postcard] = {}
        self._inputs: dict[str, Combined] = {}
        for name in dict.fromkeys((shell.choice.input, *sources())):
            with suppress(BadInputError, MissingDeviceError):  # It needs an argument, or is broken.
                self._inputs[name] = open_sources(name, shell.inputs)
        self._moving, self._offered = shell.settings.moving, False
        self._music = shell.speaker.load({})
        self._tune = None
        if shell.speaker.device:
            self._tune = shell.in_background(
                lambda: shell.cache.fetch("lobby-music", panel_sounds.lobby_music)
            )
        self._show_card()

    def poll(self) -> None:
        super().poll()
        if (offered := self.shell.display.headset_offered()) != self._offered and self.panel:
            self._offered = offered
            self.panel.refresh()

    def show(self, dt: float) -> None:
        if self._postcard(self.shell.choice.game).develop(dt) and self.panel:
            self.panel.refresh()
        if self._tune and self._tune.done():
            self._music, self._tune = self.shell.speaker.load(self._tune.result()), None
            self._music.loop("music")
        super().show(dt)

    def close(self) -> None:
        super().close()
        self._music.close()
        for postcard in self._postcards.values():
            postcard.cancel()
        self._postcards.clear()

    def _postcard(self, game: str) -> Postcard:
        if game not in self._postcards:
            self._postcards[game] = Postcard(self.shell, game)
        return self._postcards[game]

    def _show_card(self) -> None:
        shell = self.shell
        if shell.settings.moving != self._moving and shell.choice.uses(HEADSET):
            shell.choice = replace(shell.choice, locomotion=shell.settings.moving)
        self._moving = shell.settings.moving
        provided: dict[str, frozenset[Capability]] = {
            name: source.provides for name, source in self._inputs.items()
        }
        self.open(
            GameCard(
                self.shell,
                provided,
                picture=lambda game: self._postcard(game).texture,
                play=self._play,
                settings=lambda: self.open(settings_panel(self.shell, self.open, self._show_card)),
                teach=partial(self._calibrate, teach=True),
                calibrate={
                    name: partial(self._calibrate, name)
                    for name, source in self._inputs.items()
                    if routines_for(source, shell.inputs)
                },
            )
        )

    def _calibrate(self, name: str, teach: bool = False) -> None:
        leave = partial(open_menu, self.shell)
        self.shell.next_screen = Calibration(self.shell, name, leave, teach=teach).begin

    def _play(self, choice: Choice) -> None:
        start_game(self.shell, choice)
