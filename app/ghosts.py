"""Keeps the best lap of each course, a file each. It is only ever shown, and no rule reads it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.folders import set_aside
from assets.files import replacing
from games.laps import MAX_SAMPLES, Lap

VERSION = 1
MAX_BYTES = 4 << 20

_Metres = Annotated[float, Field(ge=-1e4, le=1e4)]
_Size = Annotated[float, Field(ge=0.01, le=100)]


class _Versioned(BaseModel):
    version: int = Field(ge=1)


class _Stored(_Versioned):
    model_config = ConfigDict(allow_inf_nan=False)

    map_hash: str
    splits: tuple[Annotated[float, Field(gt=0)], ...] = Field(min_length=1, max_length=100)
    coins: tuple[Annotated[int, Field(ge=0)], ...] = Field(max_length=100)
    path: tuple[tuple[_Metres, _Metres, _Metres, _Size], ...] = Field(
        min_length=1, max_length=MAX_SAMPLES
    )


class Ghosts:
    """Nothing here raises: a game goes on without its ghost."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self._folder, self._notify = folder, notify
        self._untouchable: set[str] = set()

    def best(self, course: str, map_hash: str) -> Lap | None:
        """None also if the course has been changed since."""
        path = self._path(course)
        try:
            with path.open("rb") as file:
                text = file.read(MAX_BYTES).removeprefix(b"\xef\xbb\xbf")
            if _Versioned.model_validate_json(text).version > VERSION:
                self._leave(course, f"{path} is from a newer Gambol. Update Gambol to race it.")
                return None
            stored = _Stored.model_validate_json(text)
        except FileNotFoundError:
            return None
        except OSError as error:
            self._leave(course, f"Cannot read the ghost {path}: {error.strerror}.")
            return None
        except ValidationError:
            with suppress(OSError):
                self._notify(f"The best lap's ghost was damaged. It is now {set_aside(path)}.")
            return None
        return (
            Lap(stored.splits, stored.coins, stored.path) if stored.map_hash == map_hash else None
        )

    def offer(self, course: str, map_hash: str, lap: Lap) -> None:
        """Keep a lap if it is the fastest."""
        best = self.best(course, map_hash)
        if course in self._untouchable or (best and best.seconds <= lap.seconds):
            return
        places = [[round(value, 3) for value in place] for place in lap.path]
        fields = {"map_hash": map_hash, "splits": lap.splits, "coins": lap.coins, "path": places}
        stored = _Stored.model_validate({"version": VERSION, **fields})
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._path(course)) as file:
                file.write(stored.model_dump_json().encode())
        except OSError as error:
            self._notify(f"Cannot keep the lap's ghost in {self._folder}: {error.strerror}.")

    def _path(self, course: str) -> Path:
        return self._folder / f"{course}.json"

    def _leave(self, course: str, why: str) -> None:
        if course not in self._untouchable:
            self._untouchable.add(course)
            self._notify(why)
