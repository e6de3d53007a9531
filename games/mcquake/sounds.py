"""The cafeteria's sounds and its tune. Mono ones are placed in the world."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from assets import synth
from assets.cache import Arrays
from assets.colour import Floats
from assets.synth import (
    BELL,
    HARP,
    IRON,
    WOOD,
    arranged,
    chime,
    decayed,
    hiss,
    mastered,
    panned,
    struck,
    whoosh,
)

_EIGHTH = 0.225  # s, eight to a bar
_SWING = 0.035  # s by which the off-beats are late
_F, _D_MINOR, _B_FLAT = (41, 65, 69, 72), (38, 65, 69, 74), (46, 65, 70, 74)
_C, _G_MINOR, _A_MINOR = (48, 64, 67, 70), (43, 65, 70, 74), (45, 64, 69, 72)
_CHORDS = (_F, _D_MINOR, _G_MINOR, _C) * 2 + (_B_FLAT, _C, _A_MINOR, _D_MINOR, _G_MINOR, _C, _F, _C)
_REST = (0,) * 8
# A bar a row and an eighth a note, with 0 for a rest.
_TUNE = (
    *(_REST,) * 4,
    (77, 0, 81, 84, 0, 81, 0, 77),
    (74, 0, 77, 81, 0, 0, 77, 0),
    (79, 0, 82, 79, 77, 0, 74, 0),
    (76, 77, 79, 0, 72, 0, 0, 0),
    (82, 0, 82, 81, 82, 0, 86, 0),
    (84, 0, 79, 0, 0, 76, 79, 0),
    (81, 0, 81, 79, 81, 0, 84, 0),
    (81, 0, 77, 0, 0, 74, 77, 0),
    (79, 81, 82, 0, 79, 0, 74, 0),
    (76, 0, 79, 82, 0, 81, 79, 0),
    (77, 0, 72, 0, 77, 0, 0, 0),
    (0, 0, 72, 0, 74, 0, 76, 0),
)


def _music() -> Floats:
    marimba = cache(lambda note: struck(note, 0.5, WOOD))
    bass = cache(lambda note: struck(note, 0.42, HARP))
    strum = cache(lambda chord: np.sum([struck(note, 0.2, HARP) for note in chord[1:]], axis=0))
    kick, clap = _sweep(130, 45, 0.16), decayed(hiss(0.11, 900, 3800, 1))
    shaker = decayed(hiss(0.05, 5000, 11000, 2))

    def parts() -> Iterator[tuple[float, Floats]]:
        for bar, (chord, tune) in enumerate(zip(_CHORDS, _TUNE, strict=True)):
            for beat, note in enumerate(tune):
                at = (bar * 8 + beat) * _EIGHTH + _SWING * (beat % 2)
                yield at, panned(shaker * (0.03 + 0.025 * (beat % 2)), 0.5)
                if beat % 2:
                    yield at, panned(strum(chord) * 0.1, -0.45)
                else:
                    yield at, panned(clap * 0.11 if beat % 4 else kick * 0.6, 0)
                    yield at, panned(bass(chord[0] + (0, 7, 12, 7)[beat // 2]) * 0.5, 0)
                if note:
                    yield at, panned(marimba(note) * 0.42, 0.25)

    return synth.echoed(arranged(len(_CHORDS) * 8 * _EIGHTH, parts()), 1.0, 0.14)


def _sweep(start: float, end: float, seconds: float, wobble: float = 0.0) -> Floats:
    return decayed(synth.glide(synth.slide(start, end, seconds, wobble, 17), (1, 0.25)))


def _squelch(size: float) -> Floats:
    """A slap, and the bubbles that follow it."""
    chance = np.random.default_rng(round(size * 10))
    parts = [
        (0.0, decayed(hiss(0.16 * size, 300, 3200, 4))),
        (0.0, _sweep(240, 70, 0.13 * size) * 2),
    ]
    for at in chance.uniform(0.02, 0.22 * size, 7):
        pitch = chance.uniform(500, 1300)
        parts.append((at, _sweep(pitch, pitch * 1.8, 0.04) * 0.7))
    return arranged(0.25 * size + 0.06, parts)


def _step(low: float, high: float, knock: float) -> Floats:
    scuff = decayed(hiss(0.08, low, high, 5))
    return arranged(0.16, [(0, scuff), (0.045, scuff * 0.35), (0, _sweep(170, 90, 0.08) * knock)])


def _kitchen() -> Floats:
    """A murmur, with plates and cutlery."""
    chance, seconds = np.random.default_rng(6), 10.0
    phase = synth.times(seconds) * math.tau / seconds
    murmur = [
        hiss(seconds, 160, 650, ear) * (1 + 0.25 * np.sin(17 * phase + ear) * np.sin(6 * phase))
        for ear in range(2)
    ]
    clinks = [
        (at, panned(struck(chance.uniform(92, 104), 0.2, IRON) * chance.uniform(0.4, 1.4), side))
        for at, side in chance.uniform((0, -0.8), (seconds, 0.8), (22, 2))
    ]
    return synth.echoed(
        arranged(seconds, [(0.0, np.stack(murmur, axis=-1) * 0.5), *clinks]), 1.2, 0.5
    )


def _garden() -> Floats:
    chance, seconds = np.random.default_rng(7), 10.0
    wind = np.stack([hiss(seconds, 100, 600, ear) for ear in range(2)], axis=-1)
    chirps = [
        (at + note * 0.13, panned(_sweep(pitch, pitch * 1.3, 0.1) * 2.5, side))
        for at, pitch, side in chance.uniform((0, 2400, -0.9), (seconds, 3600, 0.9), (5, 3))
        for note in range(3)
    ]
    return arranged(seconds, [(0.0, wind * 0.5), *chirps])


def _bell(strokes: int) -> Floats:
    return arranged(1.6, [(stroke * 0.055, struck(88, 0.5, BELL)) for stroke in range(strokes)])


def _suds() -> Floats:
    pops = np.random.default_rng(8).uniform((0, 500), (0.5, 1400), (12, 2))
    return arranged(0.6, [(at, _sweep(pitch, pitch * 2, 0.05)) for at, pitch in pops])


def compose() -> Arrays:
    wah = [
        (k * 0.32, synth.blown(58 - k, 0.3 + 0.7 * (k == 3), 0.04, (1, 0.7, 0.5, 0.3)))
        for k in range(4)
    ]
    squirt = arranged(0.1, [(0, whoosh(0.09, 900, 4000, 3)), (0, _sweep(420, 260, 0.09, 0.2))])
    placed = {
        "tiles": (_step(700, 3600, 1.0), 0.2),
        "boards": (_step(250, 1300, 3.0), 0.24),
        "grass": (_step(1500, 6000, 0.4), 0.14),
        "jump": (whoosh(0.2, 400, 1800, 3), 0.1),
        "teleport": (synth.blink(), 0.3),
        "land": (_step(200, 1500, 4.0), 0.38),
        "splat0": (_squelch(1.0), 0.75),
        "splat1": (_squelch(0.4), 0.3),
        "splat2": (_squelch(2.2), 0.9),
        "bounce": (_sweep(150, 420, 0.3, 0.12), 0.7),
        "wind_up": (_sweep(500, 1100, 0.3), 0.6),
        "throw": (whoosh(0.25, 400, 2200, 3), 0.7),
        "suds": (_suds(), 0.7),
        "pop": (
            arranged(0.4, [(0, _sweep(200, 620, 0.25, 0.1)), (0.16, struck(67, 0.2, WOOD))]),
            0.9,
        ),
        "drop": (struck(48, 0.3, WOOD), 0.8),
    }
    everywhere = {
        "fire0": (whoosh(0.2, 500, 2600, 3), 0.25),
        "fire1": (squirt, 0.17),
        "fire2": (_sweep(330, 140, 0.35, 0.15), 0.32),
        "change": (
            arranged(0.2, [(0, struck(72, 0.08, WOOD)), (0.07, struck(79, 0.1, WOOD))]),
            0.25,
        ),
        "nothing_else": (struck(52, 0.15, WOOD), 0.25),
        "hit": (struck(91, 0.09, WOOD), 0.2),
        "soiled": (_squelch(1.4), 0.5),
        "out": (_sweep(1300, 330, 0.7, 0.02), 0.3),
        "pick_up": (chime((77, 81, 84), 0.06, 0.35, WOOD), 0.36),
        "wipe": (arranged(0.4, [(at, _sweep(1100, 1900, 0.14)) for at in (0, 0.16)]), 0.22),
        "struck": (chime((81,), 0.05, 0.6, BELL), 0.34),
        "waypoint": (struck(84, 0.15, WOOD), 0.14),
        "split": (chime((77, 81, 84, 89), 0.07, 0.8, BELL), 0.4),
        "go": (chime((72, 84), 0.09, 0.5, BELL), 0.34),
        "round": (chime((72, 77, 81), 0.12, 0.6, BELL), 0.34),
        "sitting": (_bell(12), 0.26),
        "hurry": (_bell(20), 0.3),
        "won": (chime((65, 69, 72, 77, 81, 84, 89), 0.1, 1.8, BELL), 0.5),
        "lost": (arranged(2.0, wah), 0.34),
    }
    return {
        "music": mastered(_music(), 0.3),
        "kitchen": mastered(_kitchen(), 0.1),
        "garden": mastered(_garden(), 0.12),
        **synth.bank(placed, everywhere),
    }
