"""Every kind of export by name."""

from collections.abc import Callable
from pathlib import Path

from app import arguments
from app.export.acoustic import write_signal
from app.export.marker import write_markers
from input.errors import BadInputError

# Each takes the file, and those of the command's options that were given.
KINDS: dict[str, Callable[..., None]] = {
    "marker": write_markers,
    "acoustic-signal": write_signal,
}


def export(kind: str, path: Path, **options: object) -> None:
    if kind not in KINDS:
        raise BadInputError(f"There is no export {kind!r}. Choose from {', '.join(KINDS)}.")
    KINDS[kind](path, **arguments.options_for(KINDS[kind], f"export {kind}", options))
