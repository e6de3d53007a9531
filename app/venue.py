"""The real room that the player walks in, and the tables that are worked out for it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

from app.folders import user_folders
from assets.cache import Cache
from input.pose import Vec2
from locomotion.walking.room import rectangle
from locomotion.walking.tables import Arrays, Report

if TYPE_CHECKING:
    from app.shell import Shell


class Venue:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._jobs: dict[str, Future[Arrays]] = {}
        self.progress: float | None = None  # 0 to 1, while a table is being built

    @property
    def outline(self) -> Sequence[Vec2]:
        """The headset's boundary if it knows one, for those are the real walls."""
        shell = self._shell
        size = shell.run.room or (shell.settings.room_width, shell.settings.room_depth)
        return shell.display.outline or rectangle(*size)

    def shelf(self, name: str, build: Callable[[Report], Arrays]) -> Arrays | None:
        """Reads the table from the cache, or builds it, on the worker thread."""

        def fetch() -> Arrays:
            try:
                return self._shell.cache.fetch(name, lambda: build(self._hear))
            finally:
                self.progress = None

        if name not in self._jobs:
            self._jobs[name] = self._shell.in_background(fetch)
        return self._jobs.pop(name).result() if self._jobs[name].done() else None

    def _hear(self, share: float) -> None:
        self.progress = share


def cached(name: str, build: Callable[[Report], Arrays]) -> Arrays:
    """The Shelf of the user's cache. A terminal shows the progress of a table that is new."""

    def bake() -> Arrays:
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Working out the room", total=1)
            return build(lambda share: bar.update(task, completed=share))

    return Cache(user_folders().cache).fetch(name, bake)
