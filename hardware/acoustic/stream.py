"""A real interface, through one full-duplex PortAudio stream, so that both ways share a clock."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from hardware.acoustic.link import Block
from hardware.acoustic.options import Options
from input.acoustic.gyro import Gyro
from input.acoustic.layout import Layout, read_layout
from input.acoustic.signal import CHANNELS, LEVEL, RATE, Floats, period
from input.errors import MissingDeviceError
from input.pose import clamp
from input.source import SourceContext

BLOCK = 512  # samples
BUFFER = 0.04  # s each way. The callback must get a turn beside the frame thread.
RAMP, FADE = 0.5, 0.05  # s from silence to the level, and back
SETTLING = 0.15  # s of the first input, which can be garbage
BACKLOG = 100  # blocks, beyond which the oldest are dropped
STALLED = 2.0  # s without a callback
SHARED_GYRO = "head gyro"

_NO_RIG = (
    "The acoustic tracker is not set up, so it stays silent. "
    "Describe it in a RIG.toml, and use --input acoustic:RIG.toml."
)
_NO_LIBRARY = "PortAudio is missing. On Debian or Ubuntu: apt install libportaudio2"


def head_gyro(context: SourceContext) -> Gyro:
    """A driver with a gyroscope on the head calls its `feed`, with the context's clock's times."""
    gyro: Gyro = context.shared.setdefault(SHARED_GYRO, Gyro())
    return gyro


class StreamLink:
    live = True

    def __init__(self, options: Options, context: SourceContext) -> None:
        self.name = ""
        self.gyro = head_gyro(context)
        self._options, self._clock = options, context.clock
        self._stream: Any = None
        self._tried = False
        self._blocks: deque[tuple[int, Block]] = deque(maxlen=BACKLOG)
        self._played = self._read = 0  # samples
        self._gain = self._goal = self._called_at = 0.0

    @property
    def fault(self) -> str | None:
        if self._stream is not None and self._clock.now() - self._called_at > STALLED:
            return f"The audio interface {self.name} has stopped. Check its cable and power."
        return None

    def open(self, wake: Callable[[], None]) -> Layout:
        self.close()
        if not self._options.rig:
            raise MissingDeviceError(_NO_RIG)
        layout = read_layout(Path(self._options.rig).expanduser())
        try:
            import sounddevice
        except (ImportError, OSError) as error:
            raise MissingDeviceError(_NO_LIBRARY) from error
        self._signal, self._wake = period(layout.band).T / LEVEL, wake
        self._played = self._read = 0
        self._gain, self._goal = 0.0, 10 ** (self._options.level / 20)
        try:
            if self._tried:  # PortAudio lists devices only as it starts, and has no other way.
                sounddevice._terminate()
                sounddevice._initialize()
            self._tried = True
            device = self._choose(sounddevice)
            self._stream = sounddevice.Stream(
                RATE, BLOCK, device, CHANNELS, "float32", BUFFER, callback=self._exchange
            )
            self._called_at = self._clock.now()
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            self.close()
            raise MissingDeviceError(
                f"{self.name} does not open with four channels each way at 48 kHz ({error}). "
                "Close other programs that use it."
            ) from error
        return layout

    def close(self) -> None:
        stream, self._stream, self._goal = self._stream, None, 0.0
        if stream is not None:
            import sounddevice

            if stream.active:
                sounddevice.sleep(round(1000 * (FADE + BUFFER)))
            stream.close()
        self._blocks.clear()

    def watch(self) -> None:
        """The stream runs by itself."""

    def read(self) -> list[Block]:
        blocks = []
        with suppress(IndexError):
            for _ in range(BACKLOG):
                first, block = self._blocks.popleft()
                blocks.append(block._replace(broken=block.broken or first != self._read))
                self._read = first + len(block.samples)
        return blocks

    def _choose(self, sounddevice: Any) -> int:
        """Unnamed, it must be the only one that could do, lest the noise come from elsewhere."""
        wanted = str(self._options.device).casefold()
        able = {
            each["index"]: each["name"]
            for each in sounddevice.query_devices()
            if min(each["max_input_channels"], each["max_output_channels"]) >= CHANNELS
        }
        exact = [key for key, name in able.items() if wanted in (str(key), name.casefold())]
        found = exact or [key for key, name in able.items() if wanted in name.casefold()]
        if len(found) == 1:
            self.name = able[found[0]]
            return int(found[0])
        if not able:
            raise MissingDeviceError("No audio interface has four inputs and outputs. Plug it in.")
        choices = ", ".join(f"{key} ({name})" for key, name in able.items())
        raise MissingDeviceError(f"Name the audio interface, as device=NUMBER: {choices}.")

    def _exchange(self, heard: Floats, out: Floats, count: int, times: Any, flags: Any) -> None:
        """PortAudio's thread. Its times can be metres of sound out, so they only date the pose."""
        first, self._played = self._played, self._played + count
        level = 10 ** (self._options.level / 20)
        slope = level / RATE * (1 / RAMP if self._goal else -1 / FADE)
        gains = (self._gain + slope * np.arange(1, count + 1)).clip(0, level)
        out[:] = self._signal.take(np.arange(first, first + count), 0, mode="wrap") * gains[:, None]
        self._gain, self._called_at = float(gains[-1]), self._clock.now()
        samples = heard.copy() if first > SETTLING * RATE else np.zeros_like(heard)
        age = clamp(times.currentTime - times.inputBufferAdcTime - count / RATE, 0.0, BUFFER)
        self._blocks.append((first, Block(self._called_at - age, samples, bool(flags))))
        self._wake()
