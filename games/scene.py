"""What the app needs of a game's scene, and the stage that it gives the scene in return."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from panda3d.core import Texture

from assets.canvas import Canvas
from assets.nodes import Node
from assets.speaker import SoundBank, Speaker
from assets.wording import Messages
from games.avatar import Avatar
from games.events import Event
from games.laps import Lap
from input.pose import Pose


class Film(Protocol):
    """A camera that draws the scene into a texture, before each frame. It sees no HUD."""

    @property
    def camera(self) -> Node:
        """For the scene to place. Its mask is `nodes.FILMS`."""

    @property
    def texture(self) -> Texture: ...

    def run(self, running: bool) -> None:
        """While stopped it costs nothing, and the texture keeps its last picture."""


class Cameras(Protocol):
    """The display's, lent until the game ends."""

    def film(self, size: tuple[int, int], field_of_view: float) -> Film | None:
        """In pixels, and degrees across. None if the driver cannot."""

    def spectate(self, pose: Pose | None) -> None:
        """While a headset is worn, the desktop looks from here. With None it mirrors an eye."""


@dataclass(frozen=True, slots=True)
class Controls:
    """What the player is using, for a scene that words its own lessons."""

    technique: str = ""
    kind: str = ""  # one of the keys of a game's `hints`
    names: Mapping[str, str] = field(
        default_factory=dict
    )  # of keys, and the `main` and `other` hand


@dataclass(frozen=True, slots=True)
class Stage:
    """The app removes `root`, `hud` and `face` when the game ends, with all that hangs there."""

    root: Node
    hud: Node
    canvas: Canvas  # on which `hud` lies
    speaker: Speaker
    messages: Messages
    high_quality: bool
    face: Node  # for what must cover the whole view, such as a tint; see `Canvas`
    # Where in this frame to draw what a tracked hand holds, from `Avatar.held`.
    hand: Callable[[], Pose | None] | None = None
    cameras: Cameras | None = None  # None while the picture for the card is taken
    controls: Callable[[], Controls] = Controls
    best_lap: Lap | None = None  # on this course, if the rules are `Lapped`

    def hand_of(self, avatar: Avatar) -> Pose | None:
        """The tracked hand that the game fills, as of this frame if the app knows that."""
        return self.hand() if self.hand else avatar.held(1.0, None)


class Scene(Protocol):
    """Draws the state of the rules. It owns no camera, and must look right from several at once."""

    @property
    def sounds(self) -> SoundBank:
        """The app turns them down during a pause, and closes them at the end."""

    @property
    def postcard(self) -> Pose:
        """Where to stand for the picture on the game's card."""

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        """Once a frame, with the events of every tick since the last. `dt` is 0 during a pause."""


@runtime_checkable
class Framing(Protocol):
    """A scene that may show the avatar from outside. A headset never asks."""

    def camera(self, dt: float, eye: Pose) -> Pose:
        """Where a screen should look from in this frame. It is called before `update`."""


# What baking returns. It is called on the frame thread, and should be quick.
SceneBuilder = Callable[[Stage], Scene]
