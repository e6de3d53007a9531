"""The arcade's music and effects, and a voice for each ghost."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from assets import synth
from assets.cache import Arrays
from assets.colour import Floats
from assets.synth import BELL, WOOD, arranged, decayed, glide, hertz, hiss, mastered, panned, swell
from games.pamcan.ghosts import NAMES

PILL_NOTES = (69, 72, 76, 74, 79, 76, 81, 79)  # A run of pills plays a tune.

_SQUARE = (1, 0, 0.33, 0, 0.18, 0, 0.1)
_SAW = (1, 0.5, 0.33, 0.22, 0.15, 0.1, 0.06)
_VOICE_SECONDS = 2.0
_A_MINOR, _F, _C, _G, _E = (
    (45, 60, 64, 69),
    (41, 60, 65, 69),
    (48, 60, 64, 67),
    (43, 59, 62, 67),
    (40, 59, 64, 68),
)
# A bar a row, as (note, sixteenths).
_TUNE = (
    ((76, 6), (74, 2), (72, 4), (69, 4)),
    ((72, 6), (74, 2), (77, 8)),
    ((76, 6), (79, 2), (76, 4), (72, 4)),
    ((74, 12),),
    ((76, 6), (74, 2), (72, 4), (81, 4)),
    ((81, 6), (79, 2), (77, 8)),
    ((79, 4), (74, 4), (71, 4), (74, 4)),
    ((76, 12),),
)


def _blip(note: float, seconds: float, overtones: Sequence[float] = _SQUARE) -> Floats:
    return decayed(glide(np.full(len(synth.times(seconds)), hertz(note)), overtones))


def _sweep(start: float, end: float, seconds: float, warble: float = 0.0) -> Floats:
    """From one note to another, wavering by `warble` semitones."""
    t = synth.times(seconds)
    notes = start + (end - start) * t / seconds + warble * np.sin(math.tau * 14 * t)
    return glide(440 * 2 ** ((notes - 69) / 12), _SQUARE[:5]) * swell(seconds, 0.008, seconds / 3)


def _jingle(notes: Sequence[float], gap: float, ring: float) -> Floats:
    parts = [(index * gap, _blip(note, ring)) for index, note in enumerate(notes)]
    return synth.echoed(arranged(len(notes) * gap + ring + 0.5, parts), 0.5, 0.2)


def _music(beats_a_minute: float, bars: int, drive: int) -> Floats:
    """`drive` 0 is an arpeggio over a slow bass, 1 adds drums and the tune, and 2 races.

    The tempo should have only small prime factors, or the echo's transform is slow.
    """
    step, blip = 15 / beats_a_minute, cache(_blip)
    kick = decayed(glide(45 + 110 * np.exp(-28 * synth.times(0.22))))
    hat, snare = decayed(hiss(0.05, 6000, 12000, 1)), decayed(hiss(0.16, 900, 6000, 2))
    chords = (_C, _G, _F, _G) if drive == 2 else (_A_MINOR, _F, _C, _G, _A_MINOR, _F, _G, _E)

    def parts() -> Iterator[tuple[float, Floats]]:
        for bar in range(bars):
            root, *triad = chords[bar % len(chords)]
            for tick in range(16):
                at = (bar * 16 + tick) * step
                if tick % (2 if drive else 8) == 0:
                    bass = blip(root + 12 * (tick % 4 == 2), step * (2.4 if drive else 9), _SAW)
                    yield at, panned(bass * 0.42, 0)
                if drive == 2 or tick % 2 == 0:
                    turn = tick if drive == 2 else tick // 2
                    note = triad[turn % 3] + 12 * (turn % 6 > 2)
                    yield at, panned(blip(note, step * 3) * 0.13, 0.5 * (-1) ** turn)
                if tick % 4 == 2:
                    yield at, panned(hat * 0.035, 0.3)
                if drive and tick % 4 == 0:
                    yield at, panned(kick * 0.7, 0)
                if drive and tick % 8 == 4:
                    yield at, panned(snare * 0.1, -0.1)
            at = bar * 16 * step
            for note, length in _TUNE[bar % len(_TUNE)] if drive == 1 and bar >= 8 else ():
                yield at, panned(synth.blown(note, length * step + 0.1, 0.02, _SAW[:4]) * 0.13, 0)
                at += length * step

    return synth.echoed(arranged(bars * 16 * step, parts()), 1.1, 0.2)


def _voices() -> list[Floats]:
    """Loops that differ in pitch, rhythm and grain, each with the highs that tell a direction."""
    seconds, t = _VOICE_SECONDS, synth.times(_VOICE_SECONDS)
    growl = glide(82 + 6 * np.sin(math.tau * t), (1, 0.9, 0.8, 0.7, 0.5, 0.4, 0.3, 0.25, 0.2))
    pant = (0.5 + 0.5 * np.sin(math.tau * 2 * t)) ** 2
    crackle = hiss(seconds, 1500, 7000, 4) * (hiss(seconds, 10, 70, 5) > 1.3)
    cinder = (growl + 0.5 * hiss(seconds, 300, 1800, 3)) * (0.25 + pant) + 0.35 * crackle

    wail = glide(740 + 130 * np.sin(math.pi * t) + 14 * np.sin(math.tau * 6 * t), (1, 0.2, 0.1))
    flutter = hiss(seconds, 900, 5000, 6) * np.maximum(np.sin(math.tau * 9 * t), 0) ** 3
    vesper = wail * (0.6 + 0.25 * np.sin(math.tau * t)) + 0.3 * flutter

    ticks = [(n / 8, synth.struck((81, 88, 84, 88)[n % 4], 0.12, WOOD)) for n in range(16)]
    gyre = arranged(seconds, ticks) + 0.12 * glide(220 + 20 * np.sin(math.tau * 4 * t), _SQUARE)

    bubbles = [
        (at, decayed(glide(pitch * (1 + 7 * synth.times(0.24)), (1, 0.4, 0.2, 0.1)), 0.01))
        for at, pitch in ((0, 250), (0.25, 330), (0.42, 280), (1.0, 230), (1.3, 360), (1.5, 270))
    ]
    return [cinder, vesper, gyre, arranged(seconds, bubbles)]


def _whimper(index: int) -> Floats:
    note, count = 80 + 3 * index, 4 + index
    sobs = [(n * _VOICE_SECONDS / count, _sweep(note + 3, note - 2, 0.18, 1)) for n in range(count)]
    return arranged(_VOICE_SECONDS, sobs)


def _hum() -> Floats:
    mains = glide(np.full(len(synth.times(4.0)), 55.0), (1, 0.6, 0.2, 0.2))
    return np.stack([mains + 0.5 * hiss(4.0, 80, 600, ear) for ear in range(2)], axis=-1)


def compose() -> Arrays:
    step = arranged(0.16, [(0, decayed(hiss(0.09, 80, 400, 1))), (0, _blip(52, 0.08) * 0.5)])
    whoosh = hiss(0.7, 300, 3000, 7) * swell(0.7, 0.25, 0.45)
    crash = decayed(hiss(0.6, 60, 2500, 8))
    placed = {
        "footstep": (step, 0.1),
        "jump": (_sweep(55, 67, 0.14), 0.1),
        "land": (step, 0.25),
        "teleport": (_sweep(70, 84, 0.12), 0.12),
        "release": (arranged(0.8, [(0, _sweep(45, 57, 0.7, 0.6)), (0, whoosh * 0.4)]), 0.8),
        "home": (_jingle((57, 64, 69), 0.07, 0.2), 0.6),
        "spoilt": (_jingle((72, 67, 60), 0.1, 0.25), 0.6),
    }
    everywhere = {
        "ready": (_jingle((57, 64, 69, 67, 72, 76, 74, 79), 0.19, 0.45), 0.36),
        "go": (_jingle((81, 88), 0.06, 0.5), 0.36),
        "power": (arranged(1.0, [(0, _sweep(45, 81, 0.6, 1.5)), (0, crash * 0.4)]), 0.45),
        "warning": (_blip(88, 0.16), 0.36),
        "calm": (_sweep(69, 50, 0.4), 0.3),
        "gulp": (arranged(0.7, [(0, _sweep(50, 79, 0.2)), (0.19, _blip(84, 0.5))]), 0.45),
        "ripe": (synth.chime((84, 88, 91), 0.09, 0.6, BELL), 0.3),
        "fruit": (_jingle((76, 79, 84, 88, 91), 0.06, 0.3), 0.4),
        "life": (_jingle((72, 79, 84, 79, 84, 91), 0.1, 0.35), 0.4),
        "enough": (_jingle((60, 64, 67, 72, 76), 0.09, 0.6), 0.45),
        "chase": (_jingle((52, 53, 52, 53), 0.11, 0.2), 0.3),
        "scatter": (_jingle((64, 69, 72), 0.11, 0.3), 0.2),
        "fury": (_sweep(40, 52, 0.9, 2), 0.36),
        "caught": (arranged(1.2, [(0, crash), (0.05, _sweep(64, 31, 1.1))]), 0.5),
        "wrap": (whoosh, 0.2),
        "map": (_blip(76, 0.08), 0.15),
        "won": (_jingle((60, 64, 67, 72, 67, 72, 76, 79, 84), 0.11, 0.9), 0.5),
        "lost": (_jingle((64, 60, 57, 52, 45), 0.3, 1.0), 0.36),
        **{
            f"pill {n}": (_blip(note, 0.18, (1, 0.25, 0.2)), 0.26)
            for n, note in enumerate(PILL_NOTES)
        },
    }
    return {
        "music scatter": mastered(_music(100, 8, 0), 0.17),
        "music chase": mastered(_music(128, 16, 1), 0.26),
        "music power": mastered(_music(160, 4, 2), 0.28),
        "hum": mastered(_hum(), 0.035),
        **{name: mastered(voice, 0.75) for name, voice in zip(NAMES, _voices(), strict=True)},
        **{f"{name} scared": mastered(_whimper(n), 0.4) for n, name in enumerate(NAMES)},
        **synth.bank(placed, everywhere),
    }
