"""Reads a picture or a video file, a frame at a time."""

import math
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from input.errors import BadInputError
from input.marker.opencv import require_opencv

MAX_PIXELS = 64_000_000
MAX_FRAMES = 216_000  # two hours at 30 a second
USUAL_RATE = 30.0  # Hz, where a file states none


class Footage:
    """Making one reads the first frame, so that a bad file is refused at once."""

    def __init__(self, path: Path) -> None:
        require_opencv()
        self.path = path
        if not path.is_file():
            problem = "is not a file" if path.exists() else "does not exist"
            raise BadInputError(f"{path} {problem}. Name a picture or a video.")
        self.still = _still(path)
        next(iter(self))

    def __iter__(self) -> Iterator[tuple[float, NDArray[Any]]]:
        """Seconds from the first frame, and the frame in grey or BGR."""
        if self.still is not None:
            yield 0.0, self.still
            return
        import cv2

        # A whole path and one back end, so that no name is taken for an address or a device.
        video = cv2.VideoCapture(str(self.path.resolve()), cv2.CAP_FFMPEG)
        try:
            width, height = map(video.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
            _check_size(self.path, width, height)
            rate = video.get(cv2.CAP_PROP_FPS)
            period = 1 / (rate if 0 < rate < math.inf else USUAL_RATE)
            t, first, count = -period, 0.0, 0
            while (frame := video.read())[0]:
                if count == MAX_FRAMES:
                    raise BadInputError(f"{self.path} has over {MAX_FRAMES:,} frames. Split it.")
                stamp = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
                first = first if count else stamp
                t, count = stamp - first if stamp - first > t else t + period, count + 1
                yield t, frame[1]
            if not count:
                raise BadInputError(
                    f"{self.path} is damaged, or is neither a picture nor a video. "
                    "Use PNG, JPEG, MP4 or AVI."
                )
        finally:
            video.release()


def _still(path: Path) -> NDArray[np.uint8] | None:
    """The picture upright, in grey and over white. None if the file is not a single picture."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            opened = Image.open(file, formats=("PNG", "JPEG", "BMP", "TIFF", "WEBP", "PPM"))
            _check_size(path, *opened.size)
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith(("I", "F")):  # of more than eight bits
                levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0.0).clip(0)
                return np.asarray(levels * (255 / (levels.max() or 1)), np.uint8)
            if image.has_transparency_data:
                white = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(white, image.convert("RGBA"))
            return np.asarray(image.convert("L"))
        except UnidentifiedImageError:
            return None
        except Image.DecompressionBombError:
            raise _too_large(path) from None
        except (OSError, ValueError, SyntaxError) as error:
            raise BadInputError(f"{path} is a damaged picture ({error}). Save it again.") from error


def _check_size(path: Path, width: float, height: float) -> None:
    if width * height > MAX_PIXELS:
        raise _too_large(path)


def _too_large(path: Path) -> BadInputError:
    return BadInputError(f"{path} has over {MAX_PIXELS // 10**6} million pixels. Scale it down.")
