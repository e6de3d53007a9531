"""Adds the DLLs that an installed Python would bring to Windows, and Panda3D's wheel does not."""

import json
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from direct.dist.pefile import PEFile

from bundling import licences
from bundling.recipe import BUILD, BuildError, listed, say

REDISTRIBUTABLE = "Microsoft's Visual C++ Redistributable (x64)"

_RUNTIME = ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll")
_PAGE, _SECTOR = 0x1000, 0x200  # bytes to which sections are aligned, in memory and in the file
_EXPORTS = struct.Struct("<12x7I")  # name, first ordinal, two counts, and three tables


def complete(bundle: Path) -> bool:
    """False if the machine that runs it will need the redistributable."""
    # Panda3D's copies are too old for the other libraries, and would hide the machine's own.
    for path in bundle.glob("*.dll"):
        if path.name.lower() in _RUNTIME or path.name.startswith("api-ms-win-"):
            path.unlink()
    python = f"python{sys.version_info.major}{sys.version_info.minor}"
    stable = forwarder("python3.dll", python, exports(bundle / f"{python}.dll"))
    (bundle / "python3.dll").write_bytes(stable)
    if not shutil.which("micromamba"):
        say(f"micromamba is not installed, so the Windows bundle will need {REDISTRIBUTABLE}.")
        return False
    _add_runtime(bundle)
    return True


def _add_runtime(bundle: Path) -> None:
    (package,) = listed("windows_runtime")
    name, prefix = package.partition("=")[0], BUILD / package.replace("=", "-")
    if not all((prefix / each).exists() for each in _RUNTIME):
        create = "micromamba create -qy --no-deps --platform win-64 --override-channels"
        places = ("--root-prefix", BUILD / "conda", "--prefix", prefix)
        if subprocess.call([*create.split(), "-c", "conda-forge", *places, package]):
            raise BuildError(f"micromamba cannot fetch {package}. Check the network.")
    for each in _RUNTIME:
        shutil.copyfile(prefix / each, bundle / each)
    record = json.loads(next(prefix.glob(f"conda-meta/{name}-*.json")).read_bytes())
    terms = Path(record["extracted_package_dir"], "info", "licenses")
    shutil.copytree(terms, bundle / licences.FOLDER / name)


def exports(dll: Path) -> list[bytes]:
    image = PEFile()
    with dll.open("rb") as file:
        image.read(file)
    memory = bytes(image.vmem)
    *_, count, _, names, _ = _EXPORTS.unpack_from(memory, image.exp_rva.addr)
    starts = struct.unpack_from(f"<{count}I", memory, names)
    return [memory[start : memory.index(0, start)] for start in starts]


def forwarder(name: str, to: str, symbols: list[bytes]) -> bytes:
    """A 64-bit DLL with no code, whose every export is that of another.

    That is all there is to python3.dll, which wheels for the stable ABI, such as OpenCV's, link to.
    """
    symbols, count = sorted(symbols), len(symbols)
    addresses = _PAGE + _EXPORTS.size
    names, ordinals, first = (addresses + width * count for width in (4, 8, 10))
    text, starts = bytearray(), []
    for each in (*(f"{to}.".encode() + symbol for symbol in symbols), *symbols, name.encode()):
        starts.append(first + len(text))
        text += each + b"\0"
    section = _EXPORTS.pack(starts.pop(), 1, count, count, addresses, names, ordinals)
    section += struct.pack(f"<{2 * count}I{count}H", *starts, *range(count)) + text
    size = len(section)
    in_file, in_memory = size + -size % _SECTOR, size + -size % _PAGE
    headers = (
        struct.pack("<2s58xI", b"MZ", 64),
        # x86-64, one section, the next header's length; a DLL that can lie at any address.
        struct.pack("<4s2H12x2H", b"PE", 0x8664, 1, 240, 0x2022),
        struct.pack("<H6xI12xQ2I", 0x20B, in_file, 0x180000000, _PAGE, _SECTOR),
        # For Windows 6.0 and later; the sizes of image and headers; a console; ASLR and NX.
        struct.pack("<H6xH6x2I4x2H", 6, 6, _PAGE + in_memory, _SECTOR, 3, 0x160),
        # The usual stack and heap, then sixteen directories, of which the first is the exports.
        struct.pack("<4Q4x3I120x", 1 << 20, _PAGE, 1 << 20, _PAGE, 16, _PAGE, size),
        struct.pack("<8s4I12xI", b".rdata", size, _PAGE, in_file, _SECTOR, 0x40000040),
    )
    return b"".join(headers).ljust(_SECTOR, b"\0") + section.ljust(in_file, b"\0")
