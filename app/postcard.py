"""The picture on a game's card, rendered from the game itself and then cached."""

import math
from concurrent.futures import Future

from panda3d.core import AntialiasAttrib, NodePath, Texture

from app.choice import Choice
from app.display.graphics import Graphics
from app.display.view import make_camera, place
from app.shell import Shell
from assets import nodes
from assets.cache import Arrays
from assets.canvas import Canvas
from assets.speaker import Speaker
from games.scene import SceneBuilder, Stage
from games.table import GAMES
from locomotion.smooth import SPRINT_SPEED

SIZE = (1152, 648)
FIELD_OF_VIEW = 72.0
PATIENCE = 0.3  # s on show before baking, so that the menu is up first and leafing through is free


class Postcard:
    def __init__(self, shell: Shell, game: str) -> None:
        self._shell, self._name = shell, f"{game}-postcard"
        self._baking: Future[SceneBuilder] | None = None
        self.texture: Texture | None = None
        self._game = game
        self._take(shell.cache.load(self._name) if shell.display.draws else None)
        self._wait = PATIENCE if shell.display.draws and not self.texture else math.inf

    def develop(self, dt: float) -> bool:
        """Call in each frame that the card is shown. True when the picture has just arrived."""
        shell, display = self._shell, self._shell.display
        self._wait -= dt
        if self._wait <= 0:
            self._wait, spec = math.inf, GAMES[self._game]
            seed, level = spec.postcard
            options = Choice(self._game, seed=seed, level=level).options(SPRINT_SPEED)
            self._baking = shell.in_background(lambda: spec.bake(spec.rules(options), shell.cache))
        if not (self._baking and self._baking.done() and isinstance(display, Graphics)):
            return False
        build, self._baking = self._baking.result(), None
        root, unseen = NodePath("postcard"), Canvas(NodePath("unseen"))
        root.set_antialias(AntialiasAttrib.M_multisample)
        scene = build(
            Stage(root, unseen.root, unseen, Speaker(audible=False), shell.say, True, unseen.face)
        )
        camera = make_camera(root, FIELD_OF_VIEW, SIZE[0] / SIZE[1])
        place(camera, scene.postcard)
        scene.update(1.0, scene.postcard, ())
        pixels = display.photograph(camera, SIZE)
        if pixels is not None:
            self._take(shell.cache.store(self._name, {"pixels": pixels}))
        return True

    def cancel(self) -> None:
        if self._baking:
            self._baking.cancel()

    def _take(self, stored: Arrays | None) -> None:
        if stored:
            self.texture = nodes.texture(stored["pixels"], mipmaps=True)
