"""Writes a bundle's note for whoever unpacks it, and packs it."""

import tarfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bundling.recipe import DIST, Target, title

_NOTE = """{title}

Start {program} for the menu. Keep it with the rest of this folder, which may be read-only.
From a terminal:

    {program} doctor    says which displays, inputs and sound devices work
    {program} --help    lists the other commands

It needs {needs}.
The licences of what it is made with are in the folder `licences`.
"""
_LINUX = (
    "a 64-bit Linux with glibc {glibc} or later, SQLite, X11 and OpenGL 3.2.\n"
    "On Debian: sudo apt install libgl1 libegl1 libgl1-mesa-dri libportaudio2 libsqlite3-0"
)
_WINDOWS = "64-bit Windows 10 or later, and OpenGL 3.2"


def write_note(target: Target, also: str | None) -> None:
    if target.system == "windows":
        program, needs = "gambol.exe", _WINDOWS
    else:
        glibc = ".".join(target.platform.split("_")[1:3])
        program, needs = "./gambol", _LINUX.format(glibc=glibc)
    needs += f".\nIt also needs {also}" if also else ""
    note = _NOTE.format(title=title(target), program=program, needs=needs)
    (target.folder / "README.txt").write_text(note, "utf-8")


def pack(target: Target) -> Path:
    DIST.mkdir(exist_ok=True)
    name = title(target)
    if target.system == "windows":
        path = DIST / f"{name}.zip"
        with ZipFile(path, "w", ZIP_DEFLATED) as zipped:
            for each in sorted(target.folder.rglob("*")):
                zipped.write(each, name / each.relative_to(target.folder))
    else:
        path = DIST / f"{name}.tar.gz"
        with tarfile.open(path, "w:gz", compresslevel=6) as tar:
            tar.add(target.folder, name, filter=_anyones)
    return path


def _anyones(member: tarfile.TarInfo) -> tarfile.TarInfo:
    runs = member.isdir() or member.name.split("/")[1:] == ["gambol"]
    member.mode = 0o755 if runs else 0o644
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member
