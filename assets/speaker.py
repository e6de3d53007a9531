"""Plays baked sounds through Panda3D's audio, placed round the listener. No device is no error."""

import io
import itertools
import os
import sys
import wave
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any, NamedTuple

from numpy.typing import NDArray
from panda3d.core import (
    AudioManager,
    AudioSound,
    Filename,
    VirtualFileMountRamdisk,
    VirtualFileSystem,
)

from assets.synth import RATE

_FOLDER = "/gambol-sounds"
NEAR = 2.0  # m within which a placed sound is at full volume
_SERIAL = itertools.count()


@cache
def _files() -> VirtualFileSystem:
    files = VirtualFileSystem.get_global_ptr()
    files.mount(VirtualFileMountRamdisk(), _FOLDER, 0)
    return files


class Heard(NamedTuple):
    name: str
    at: Sequence[float] | None
    volume: float


class Speaker:
    def __init__(self, audible: bool) -> None:
        self.device = _open_device() if audible else None
        self.music_volume = 1.0
        self._banks: list[SoundBank] = []

    def load(self, sounds: Mapping[str, NDArray[Any]]) -> "SoundBank":
        self._banks = [bank for bank in self._banks if bank.sounds]
        self._banks.append(SoundBank(self, sounds))
        return self._banks[-1]

    def set_volume(self, volume: float, music: float) -> None:
        self.music_volume = music
        if self.device:
            self.device.set_volume(volume)
        for bank in self._banks:
            bank.balance()

    def listen(self, at: Sequence[float], forward: Sequence[float], up: Sequence[float]) -> None:
        """Once a frame."""
        if self.device:
            self.device.audio_3d_set_listener_attributes(*at, 0, 0, 0, *forward, *up)  # type: ignore[call-arg]
            self.device.update()

    def close(self) -> None:
        for bank in self._banks:
            bank.close()
        if self.device:
            self.device.shutdown()
            self.device = None


class SoundBank:
    """A screen's sounds by name. Mono ones are placed in the world, and stereo ones are not."""

    def __init__(self, speaker: Speaker, sounds: Mapping[str, NDArray[Any]]) -> None:
        self._speaker = speaker
        self.sounds: dict[str, AudioSound] = {}
        self._paths: list[Filename] = []
        self._loops: dict[str, float] = {}  # to their volumes
        self._level = 1.0
        self._played: deque[Heard] = deque(maxlen=64)
        self._sounding: dict[str, Heard] = {}  # loops with a place
        self._names, self._music = set(sounds), ""
        self._takes: dict[str, int] = {}  # the last of each that was given
        if speaker.device:
            for name, samples in sounds.items():
                path = Filename(f"{_FOLDER}/{next(_SERIAL)}.wav")
                _files().write_file(path, _wav(samples), False)
                self._paths.append(path)
                sound = speaker.device.get_sound(path, samples.ndim == 1, AudioManager.SM_sample)
                sound.set_3d_min_distance(NEAR)
                self.sounds[name] = sound

    def play(
        self, name: str, at: Sequence[float] | None = None, volume: float = 1.0, rate: float = 1.0
    ) -> None:
        self._played.append(Heard(name, at, volume))
        if sound := self.sounds.get(name):
            self.place(name, at)
            sound.set_volume(volume)
            sound.set_play_rate(rate)
            sound.play()

    def loop(self, name: str, at: Sequence[float] | None = None, volume: float = 1.0) -> None:
        """Start a loop, or move one and set its volume. One named `music...` obeys that setting."""
        if at is not None:
            self._sounding[name] = Heard(name, at, volume)
        if sound := self.sounds.get(name):
            starting = name not in self._loops
            self._loops[name] = volume
            self.place(name, at)
            self.balance()
            if starting:
                sound.set_loop(True)
                sound.play()

    def switch_music(self, name: str) -> None:
        """Loop this in place of the last that was switched to. With "" there is none."""
        if name != self._music:
            self.stop(self._music)
            self._music = name
            if name:
                self.loop(name)

    def next_take(self, stem: str) -> str:
        """The sounds `STEM0`, `STEM1` and so on by turns, so that no two steps are alike."""
        take = self._takes.get(stem, 0) + 1
        self._takes[stem] = take = take if f"{stem}{take}" in self._names else 0
        return f"{stem}{take}"

    def stop(self, name: str) -> None:
        self._loops.pop(name, None)
        self._sounding.pop(name, None)
        if sound := self.sounds.get(name):
            sound.stop()

    def take_heard(self) -> list[Heard]:
        """What has been played since the last call, and the placed loops; with no device too."""
        heard = [*self._played, *self._sounding.values()]
        self._played.clear()
        return heard

    def place(self, name: str, at: Sequence[float] | None) -> None:
        if at is not None and (sound := self.sounds.get(name)):
            sound.set_3d_attributes(at[0], at[1], at[2], 0, 0, 0)

    def duck(self, level: float) -> None:
        """Turn all loops down, as behind a panel, or with 1 back up."""
        self._level = level
        self.balance()

    def balance(self) -> None:
        for name, volume in self._loops.items():
            music = self._speaker.music_volume if name.startswith("music") else 1.0
            self.sounds[name].set_volume(volume * music * self._level)

    def close(self) -> None:
        for sound in self.sounds.values():
            sound.stop()
        self.sounds.clear()
        self._loops.clear()
        for path in self._paths:
            if self._speaker.device:
                self._speaker.device.uncache_sound(path)
            _files().delete_file(path)
        self._paths.clear()


def _open_device() -> AudioManager | None:
    """Linux's libraries write a dozen lines of what they try. ALSOFT_LOGLEVEL lets them through."""
    with ExitStack() as hushed:
        if sys.platform == "linux" and sys.stderr and "ALSOFT_LOGLEVEL" not in os.environ:
            kept = hushed.enter_context(open(os.dup(2), "wb"))
            hushed.callback(os.dup2, kept.fileno(), 2)
            os.dup2(hushed.enter_context(open(os.devnull, "wb")).fileno(), 2)
        device = AudioManager.create_AudioManager()
    return device if device.is_valid() else None


def _wav(samples: NDArray[Any]) -> bytes:
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((samples.ndim, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return data.getvalue()
