"""Gathers the licence of everything in a bundle into its folder `licences`."""

import re
import sys
import sysconfig
from email.parser import BytesHeaderParser
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from assets.files import ROOT
from bundling.recipe import BuildError, setup_cfg

FOLDER = "licences"

_NOTICE = re.compile(r"(licen[cs]e|copying|copyright|notice|authors)", re.IGNORECASE)
_INSIDE_PANDA3D = """
Panda3D's binaries include, or come with:
OpenAL Soft: LGPL-2.0-or-later. It is in libp3openal_audio, which can be replaced.
FreeType: FTL. Portions of this software are copyright The FreeType Project.
NVIDIA's Cg runtime: the Cg Toolkit's licence, which allows it to be passed on.
zlib, libpng, libjpeg, libtiff, OpenEXR, HarfBuzz, Ogg, Vorbis, Opus, Eigen, OpenSSL, SQLite."""
_CODE = (".py", ".pyi", ".so", ".pyd")
_CREDIT = re.compile(r"^#+ *(.*(?:copyright|\(c\) \d|SPDX-).*?)\s*$", re.IGNORECASE | re.MULTILINE)
_ABOUT = ("Name", "Version", "Author", "Home-page", "Project-URL", "License")
# The standard terms, as another wheel has them: its name, and the words with which they begin.
_TERMS = {
    "MIT": ("sounddevice", "Permission is hereby"),
    "BSD": ("pycparser", "Redistribution and"),
}
# Of what is inside Panda3D's and sounddevice's binaries, where the building system has them.
_OF_THE_SYSTEM = {
    "openal-soft/LGPL-2.txt": Path("/usr/share/common-licenses/LGPL-2"),
    "portaudio/copyright.txt": Path("/usr/share/doc/libportaudio2/copyright"),
}


def gather(wheels: dict[str, Path], bundle: Path) -> None:
    """INDEX.txt names each library's licence, and a folder holds its text."""
    folder = bundle / FOLDER
    named = {name: _from_wheel(wheel, folder / name) for name, wheel in sorted(wheels.items())}
    for name, line in named.items():
        if not (folder / name).exists():
            _write(folder / name / "NOTICE.txt", _notice(wheels[name], line, folder).encode())
    for name, source in _OF_THE_SYSTEM.items():
        if source.exists():
            _write(folder / name, source.read_bytes())
    lines = [*named.values()]
    for path in setup_cfg()["metadata"]["license_files"].split():
        _write(bundle / FOLDER / "gambol" / path, (ROOT / path).read_bytes())
    _write(bundle / FOLDER / "python" / "LICENSE.txt", _of_python())
    lines.append(f"Python {sys.version_info.major}.{sys.version_info.minor}: PSF-2.0")
    lines.append(_INSIDE_PANDA3D)
    _write(bundle / FOLDER / "INDEX.txt", "".join(f"{line}\n" for line in lines).encode())


def _from_wheel(wheel: Path, folder: Path) -> str:
    with ZipFile(wheel) as archive:
        for name in archive.namelist():
            path = PurePosixPath(name)
            top, *rest = path.parts
            in_metadata = top.endswith(".dist-info")
            notice = _NOTICE.match(path.name) or (in_metadata and rest[:1] == ["licenses"])
            if notice and not name.endswith(("/", *_CODE)):
                kept = [
                    part for part in (rest if in_metadata else path.parts) if part != "licenses"
                ]
                _write(folder.joinpath(*kept), archive.read(name))
            if in_metadata and rest == ["METADATA"]:
                metadata = BytesHeaderParser().parsebytes(archive.read(name))
    classified = (
        each.rpartition(":: ")[2]
        for each in metadata.get_all("Classifier", [])
        if each.startswith("License ::")
    )
    stated = str(metadata.get("License", "")).partition("\n")[0]
    licence = metadata["License-Expression"] or ", ".join(classified) or stated or "see its folder"
    return f"{metadata['Name']} {metadata['Version']}: {licence}"


def _notice(wheel: Path, licence: str, folder: Path) -> str:
    """For a wheel with no licence file: who made it, its sources' credits, and the usual terms."""
    with ZipFile(wheel) as archive:
        names = archive.namelist()
        about = next(name for name in names if name.endswith(".dist-info/METADATA"))
        metadata = BytesHeaderParser().parsebytes(archive.read(about))
        sources = [archive.read(name).decode("latin-1") for name in names if name.endswith(".py")]
    lines = [f"{key}: {value}" for key in _ABOUT for value in metadata.get_all(key, [])]
    lines += ["", *sorted({line for text in sources for line in _CREDIT.findall(text)}), ""]
    for kind, (other, beginning) in _TERMS.items():
        if kind in licence:
            text = next((folder / other).glob("LICENSE*")).read_text("utf-8")
            lines.append(text[text.index(beginning) :])
    return "\n".join(lines)


def _of_python() -> bytes:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in sorted(Path(folder).glob("LICENSE*.txt")):
            return path.read_bytes()
    raise BuildError(f"The Python in {sys.base_prefix} has no LICENSE.txt. Build with another.")


def _write(path: Path, text: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
