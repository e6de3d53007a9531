"""The pictures of the games on offer, and the exhibitor's logo."""

from collections.abc import Iterable

import numpy as np
from panda3d.core import Texture

from app.postcard import Postcard
from app.shell import Shell
from assets import nodes
from input.errors import BadInputError

MAX_LOGO_PIXELS = 40_000_000
_LOGO_SIZE = (1024, 512)  # pixels, that it is shrunk to fit


class Album:
    def __init__(self, shell: Shell, games: Iterable[str], logo: str) -> None:
        """Raises if the logo cannot be read."""
        self._shell, self._games = shell, [*dict.fromkeys(games)]
        self._postcards: dict[str, Postcard] = {}
        self._tried: set[str] = set()
        self.logo = _logo(logo) if logo else None

    def picture(self, game: str) -> Texture | None:
        if game not in self._postcards:
            self._postcards[game] = Postcard(self._shell, game)
        return self._postcards[game].texture

    def develop(self, dt: float) -> bool:
        """Work on the first that is missing. True when it has just arrived."""
        missing = (each for each in self._games if not (self.picture(each) or each in self._tried))
        if (game := next(missing, None)) is None:
            return False
        self._tried.add(game)  # So it stays, if the game throws.
        if self._postcards[game].develop(dt):
            return True
        self._tried.remove(game)
        return False


def _logo(path: str) -> Texture:
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=("PNG", "JPEG")) as image:
            if image.width * image.height > MAX_LOGO_PIXELS:
                raise ValueError("it is too large")
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is not such a picture"
        raise BadInputError(
            f"The kiosk's logo cannot be {path}: {cause}.\n"
            f'Allowed: a PNG or JPEG file of up to {MAX_LOGO_PIXELS // 10**6} megapixels, or "".'
        ) from error
    picture.thumbnail(_LOGO_SIZE)
    return nodes.texture(np.asarray(picture)[::-1], mipmaps=True)
