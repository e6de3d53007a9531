"""Loads OpenCV, so that only what needs it fails where it is missing."""

import os

from input.errors import MissingDeviceError


def require_opencv() -> None:
    """Call this before the first `import cv2`."""
    # OpenCV and its FFmpeg would print their own complaints above ours.
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    try:
        import cv2
    except ImportError as error:
        remedy = (
            "On Debian: sudo apt install libgl1 libglib2.0-0."
            if ".so" in str(error)
            else "Install opencv-contrib-python."
        )
        cause = str(error).strip().partition("\n")[0]
        raise MissingDeviceError(f"OpenCV does not load ({cause}). {remedy}") from error
    cv2.setNumThreads(1)  # Its pool would compete with the frame thread.
