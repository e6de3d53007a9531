"""Colours are written as a designer would, in sRGB, and stay so until a shader lights them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Colour = tuple[float, float, float, float]
Floats = NDArray[np.floating[Any]]


def rgba(code: str, alpha: float = 1.0) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return (red / 255, green / 255, blue / 255, alpha)


def rgb(code: str) -> Floats:
    return np.array(rgba(code)[:3], np.float32)


def faded(colour: Colour, alpha: float) -> Colour:
    return (*colour[:3], alpha)


def mix(a: ArrayLike, b: ArrayLike, share: ArrayLike) -> Floats:
    """Colours or pictures, blended by a number or by a map of shares."""
    weight = np.asarray(share, np.float32)[..., None]
    start = np.asarray(a, np.float32)
    blended: Floats = start + (np.asarray(b, np.float32) - start) * weight
    return blended


def gradient(share: ArrayLike, *stops: tuple[float, str]) -> Floats:
    places, colours = [at for at, _ in stops], np.array([rgb(code) for _, code in stops])
    channels = [np.interp(np.asarray(share, float), places, each) for each in colours.T]
    return np.stack(channels, axis=-1).astype(np.float32)


def smoothstep(low: float, high: float, value: ArrayLike) -> Floats:
    share = np.clip((np.asarray(value, np.float32) - low) / (high - low), 0, 1)
    eased: Floats = share * share * (3 - 2 * share)
    return eased


def to_bytes(picture: Floats) -> NDArray[np.uint8]:
    return (np.clip(picture, 0, 1) * 255 + 0.5).astype(np.uint8)


def opaque_bytes(picture: Floats) -> NDArray[np.uint8]:
    """RGBA, from the picture's first three channels."""
    pixels = np.full((*picture.shape[:2], 4), 255, np.uint8)
    pixels[..., :3] = to_bytes(picture[..., :3])
    return pixels
