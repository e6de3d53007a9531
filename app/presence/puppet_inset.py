"""The view that a puppeteer is not using, as a small picture that is drawn only now and then."""

from app.display.films import Films
from app.display.view import place
from app.shell import Shell
from assets.canvas import GLASS, MUTED, Label, Rect, Sketch
from assets.nodes import Node
from games.avatar import HAND, Avatar
from input.pose import Pose, add, bearing, facing, sub, turned

PIXELS = ((240, 135), (400, 225))  # at low quality and at high
RATES = (10.0, 30.0)  # Hz
FIELD_OF_VIEW = 80.0
WORN_SCALE = 1.5  # In a headset it is further from the middle of the view.
BEHIND = (0.0, -3.2, 1.2)  # m from the puppet's head
_PICTURE = Rect(-246, -36, 216, 121.5)  # from the middle of the right edge
_CARD = Rect(-254, -44, 232, 160)


class OtherView:
    def __init__(self, shell: Shell, films: Films, hud: Node) -> None:
        self._shell, self._hud, self._due = shell, hud, 0.0
        self._film = films.film(PIXELS[shell.display.high_quality], FIELD_OF_VIEW)
        self._card = shell.display.canvas.edge(hud, 1, 0).attach_new_node("other view")
        Sketch().box(_CARD, GLASS, 16).draw(self._card)
        if self._film:
            Sketch().box(_PICTURE, (1, 1, 1, 1), 9).draw(self._card, (self._film.texture, _PICTURE))
        title_at = (_CARD.centre[0], _CARD.top - 16)
        self._title = Label(self._card, "", title_at, 13, MUTED, "centre", bold=True)

    def show(self, dt: float, avatar: Avatar) -> None:
        shell, film = self._shell, self._film
        wanted = bool(film and avatar.limbs and shell.settings.puppet_inset)
        (self._card.show if wanted else self._card.hide)()
        self._due -= dt
        due = wanted and self._due <= 0 and not self._hud.is_hidden()
        if film:
            film.run(due)
        if film and due:
            self._due = max(self._due + 1 / RATES[shell.display.high_quality], 0.0)
            self._card.set_scale(WORN_SCALE if shell.display.worn else 1.0)
            outside = avatar.detached_view is not None
            place(film.camera, avatar.eye if outside else _from_behind(avatar))
            self._title.set(shell.say("puppet.eyes" if outside else "puppet.outside"))


def _from_behind(avatar: Avatar) -> Pose:
    scale = avatar.anchor.scale
    crown = add(avatar.feet, (0.0, 0.0, 1.5), scale)
    eye = avatar.world.trace(crown, add(crown, turned(BEHIND, avatar.heading), scale), HAND).end
    return Pose(eye, facing(avatar.heading, bearing(sub(crown, eye))[1] / 1.5))
