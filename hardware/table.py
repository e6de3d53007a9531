"""Every source by name: ours, and those that other packages add through `gambol.sources`."""

from dataclasses import replace
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points

from hardware.acoustic.driver import open_acoustic, open_simulated_acoustic
from hardware.combined import Combined
from hardware.file.driver import BodyFile
from hardware.fused import fuse
from hardware.gamepad.driver import open_gamepad
from hardware.hands.rig import SimulatedHands
from hardware.imu.driver import open_imu, open_simulated_imu
from hardware.keyboard.driver import Keyboard
from hardware.kinect.driver import open_kinect
from hardware.kinect.ring import open_rig
from hardware.openxr.driver import open_headset
from hardware.osc.driver import Osc
from hardware.psd.driver import open_psd, open_simulated_psd
from hardware.remote.driver import RemoteInput
from hardware.webcam.driver import open_simulated_webcam, open_webcam
from input.errors import BadInputError, MissingDeviceError
from input.source import Source, SourceContext, SourceFactory

ENTRY_POINT = "gambol.sources"

_BUILT_IN: dict[str, SourceFactory] = {
    "keyboard": Keyboard,
    "gamepad": open_gamepad,
    "openxr": open_headset,
    "kinect": open_kinect,
    "webcam": open_webcam,
    "psd": open_psd,
    "acoustic": open_acoustic,
    "imu": open_imu,
    "osc": Osc,
    "remote": RemoteInput,
    "file": BodyFile,
    "sim-webcam": open_simulated_webcam,
    "sim-kinect": open_rig,
    "sim-hands": SimulatedHands,
    "sim-psd": open_simulated_psd,
    "sim-acoustic": open_simulated_acoustic,
    "sim-imu": open_simulated_imu,
}


@cache
def sources() -> dict[str, SourceFactory]:
    """Plug-ins are imported only when they are opened, and cannot replace a built-in source."""
    found = entry_points(group=ENTRY_POINT)
    return _BUILT_IN | {
        entry.name: partial(_open_plug_in, entry) for entry in found if entry.name not in _BUILT_IN
    }


def open_sources(text: str, context: SourceContext) -> Combined:
    """Make, but do not start, the sources of `--input A[,B]`."""
    return Combined(open_each(text, context), context.settings, kinds=_kinds(text))


def open_each(text: str, context: SourceContext) -> dict[str, Source]:
    """Those that can be fused come as one."""
    table, context = sources(), replace(context, company=tuple(_kinds(text)))
    opened = {}
    for item in _split(text):
        name, _, argument = item.partition(":")
        if name not in table:
            raise BadInputError(f"There is no input {name!r}. Choose from {', '.join(table)}.")
        opened[item] = table[name](argument, context)
    return fuse(opened, context)


def _kinds(text: str) -> list[str]:
    return [item.partition(":")[0] for item in dict.fromkeys(_split(text))]


def _split(text: str) -> list[str]:
    """Split at commas, but not at those inside an argument, such as a file's name."""
    items: list[str] = []
    for piece in text.split(","):
        name = piece.strip().partition(":")[0]
        if items and ":" in items[-1] and name not in sources():
            items[-1] += f",{piece}"
        else:
            items.append(piece.strip())
    return items


def _open_plug_in(entry: EntryPoint, argument: str, context: SourceContext) -> Source:
    try:
        source: Source = entry.load()(argument, context)
        Combined({entry.name: source}, context.settings)  # Asks it for `provides` and `live`.
    except (BadInputError, MissingDeviceError):
        raise
    except Exception as error:
        raise MissingDeviceError(
            f"The plug-in input {entry.name} does not load ({error}). Reinstall or remove it."
        ) from error
    return source
