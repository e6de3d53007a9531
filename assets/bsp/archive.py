"""Finds a map's bytes in a file or a .pk3, and the pictures and scripts that lie beside it."""

import os
import re
import zipfile
import zlib
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from assets.bsp.lumps import MAX_BYTES, damaged, oversized
from assets.errors import BadMapError

MAX_DIRECTORY_BYTES = 8 << 20  # of an archive's list of contents: some 80,000 files
MAX_FILE_BYTES = 20 << 20  # of a picture or a script
MAX_ARCHIVES, MAX_LOOSE_FILES = 256, 50_000

_NAMED = re.compile(r"(.*\.pk3):([^:]*)", re.IGNORECASE | re.DOTALL)
_FOLDERS = ("scripts", "textures", "models", "env")
_LISTED_MAPS = 8
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
_END_MARK, _END_BYTES = b"PK\x05\x06", 22 + 0xFFFF


class MapFile(NamedTuple):
    path: Path
    name: str
    data: bytes
    others: int  # maps in the same archive, if none was asked for by name


def read_map(argument: str) -> MapFile:
    """From `FILE.bsp`, `FILE.pk3` (its first map by name) or `FILE.pk3:NAME`."""
    named = _NAMED.fullmatch(argument)
    path, wanted = (Path(named[1]), named[2]) if named else (Path(argument), "")
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise BadMapError(f"{path} {cause}.\nGive the path of a .bsp or a .pk3.")
        if path.suffix.lower() == ".pk3":
            return _from_archive(path, wanted)
        _check_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            return MapFile(path, path.stem, file.read(MAX_BYTES), 0)
    except OSError as error:
        raise BadMapError(f"Cannot read {path}: {error.strerror}.\nCheck the path.") from error


def map_names(path: Path) -> list[str]:
    with _open(path) as archive:
        return list(_maps(archive))


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise oversized(name, f"it holds {size:,} bytes, and the limit is {MAX_BYTES >> 20} MiB")


def _open(path: Path) -> zipfile.ZipFile:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - _END_BYTES))
        tail = file.read(_END_BYTES)
    end = tail.rfind(_END_MARK)
    if end >= 0 and int.from_bytes(tail[end + 12 : end + 16], "little") > MAX_DIRECTORY_BYTES:
        raise oversized(path.name, "it lists too many files")
    try:
        return zipfile.ZipFile(path)
    except _UNREADABLE as error:
        raise damaged(path.name, "it is truncated, or not a zip archive") from error


def _maps(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    found = (each for each in archive.infolist() if each.filename.lower().endswith(".bsp"))
    by_name = {PurePosixPath(_key(each.filename)).stem: each for each in found}
    return {name: by_name[name] for name in sorted(by_name) if name.isprintable()}


def _from_archive(path: Path, wanted: str) -> MapFile:
    with _open(path) as archive:
        maps = _maps(archive)
        if not maps:
            raise BadMapError(f"{path.name} holds no map.\nGive the .pk3 that has maps/NAME.bsp.")
        name = PurePosixPath(_key(wanted)).name.removesuffix(".bsp") or next(iter(maps))
        if name not in maps:
            some = sorted(get_close_matches(name[:80], maps, _LISTED_MAPS, cutoff=0))
            more = f" and {len(maps) - len(some)} more" if len(maps) > len(some) else ""
            raise BadMapError(
                f"{path.name} has no map {wanted!r}.\nIt has {', '.join(some)}{more}."
            )
        _check_size(f"{name} in {path.name}", maps[name].file_size)
        try:
            data = _unpacked(archive, maps[name])
        except _UNREADABLE as error:
            raise damaged(path.name, f"{name} cannot be unpacked") from error
        return MapFile(path, name, data, 0 if wanted else len(maps) - 1)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Never more than the size that the archive states, which only these methods ensure."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("not deflated")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _key(name: str) -> str:
    return name.lower().replace("\\", "/")


class Library:
    """The files that a map may use. What cannot be read is passed over, as if it were missing.

    The map's own archive comes first, then loose files, then other archives from Z to A.
    """

    def __init__(self, map_path: Path) -> None:
        folders = [map_path.parent]
        if map_path.parent.name.lower() == "maps":
            folders.insert(0, map_path.parent.parent)
        self._own = map_path if map_path.suffix.lower() == ".pk3" else None
        self._beside = [each for folder in folders for each in _archives(folder)][:MAX_ARCHIVES]
        self._loose = {name: path for folder in folders for name, path in _loose(folder)}
        self._opened: list[zipfile.ZipFile] = []
        self._files: dict[str, Path | tuple[zipfile.ZipFile, zipfile.ZipInfo]] = {}

    def stamp(self) -> list[tuple[str, int, int]]:
        """Changes when any of the files does."""
        stamps = []
        for path in filter(None, (*self._beside, *self._loose.values(), self._own)):
            with suppress(OSError):
                status = path.stat()
                stamps.append((path.name, status.st_size, status.st_mtime_ns))
        return stamps

    def __enter__(self) -> "Library":
        for path in self._beside:
            if path != self._own:
                self._add(path)
        self._files.update(self._loose)
        if self._own:
            self._add(self._own)
        return self

    def __exit__(self, *_: object) -> None:
        self._files.clear()
        while self._opened:
            self._opened.pop().close()

    def scripts(self) -> list[str]:
        """The shader scripts, each ranking above the one before."""
        return [name for name in self._files if re.fullmatch(r"scripts/.*\.shader", name)]

    def read(self, name: str) -> bytes | None:
        found = self._files.get(_key(name))
        with suppress(*_UNREADABLE):
            if isinstance(found, Path):
                if found.is_file() and found.stat().st_size <= MAX_FILE_BYTES:
                    return found.read_bytes()
            elif found and found[1].file_size <= MAX_FILE_BYTES:
                return _unpacked(*found)
        return None

    def _add(self, path: Path) -> None:
        with suppress(OSError, BadMapError):
            self._opened.append(archive := _open(path))
            for member in archive.infolist():
                self._files.pop(_key(member.filename), None)
                self._files[_key(member.filename)] = (archive, member)


def _archives(folder: Path) -> list[Path]:
    try:
        found = [each for each in folder.iterdir() if each.suffix.lower() == ".pk3"]
        return sorted((each for each in found if each.is_file()), key=lambda p: p.name.lower())
    except OSError:
        return []


def _loose(folder: Path) -> list[tuple[str, Path]]:
    """Listed rather than looked up, so that no name in a map can lead out of the folder."""
    paths = (
        Path(parent, name)
        for each in _FOLDERS
        for parent, _, names in os.walk(folder / each)
        for name in names
    )
    found = islice(paths, MAX_LOOSE_FILES)
    return sorted((_key(path.relative_to(folder).as_posix()), path) for path in found)
