"""Keeps baked arrays on disk. Everything in it can be made again, so it never raises."""

import hashlib
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assets.files import FROZEN, ROOT, replacing

MAX_BYTES = 400 << 20  # The least recently used entries go first.
_ABANDONED_SECONDS = 600.0
SHIPPED, RECIPE = "baked", "recipe"  # a bundle's folder of entries, and the name of their code

Arrays = dict[str, NDArray[Any]]


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def recipe(self) -> str:
        """Changes with the code that bakes, so that an entry is never out of date."""
        if FROZEN:
            return (ROOT / SHIPPED / RECIPE).read_text("ascii")
        digest = hashlib.sha256()
        for folder in ("assets", "games", "locomotion/walking"):
            for path in sorted((ROOT / folder).rglob("*")):
                if path.suffix in (".py", ".glsl", ".vert", ".frag", ".txt"):
                    digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    def fetch(self, name: str, bake: Callable[[], Arrays]) -> Arrays:
        return self.load(name) or self.store(name, bake())

    def load(self, name: str) -> Arrays | None:
        path = self._path(name)
        if FROZEN and (shipped := ROOT / SHIPPED / path.name).exists():
            path = shipped
        try:
            with path.open("rb") as file, np.load(file) as stored:
                arrays = dict(stored)
        except (OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile):
            return None
        if path.parent == self._folder:
            with suppress(OSError):
                path.touch()
        return arrays

    def store(self, name: str, arrays: Arrays) -> Arrays:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._path(name), durable=False) as file:
                np.savez(file, allow_pickle=False, **arrays)
            self._prune()
        return arrays

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}-{self.recipe}.npz"

    def _prune(self) -> None:
        for path in self._folder.glob(".*"):  # left half written by a crash
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
        total = 0
        for path in sorted(self._folder.glob("*.npz"), key=lambda each: -each.stat().st_mtime):
            total += path.stat().st_size
            if total > MAX_BYTES:
                path.unlink()
