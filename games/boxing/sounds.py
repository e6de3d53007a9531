"""Leather, the bell, the crowd, and a brass band's tune for the walk to the ring."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from assets import synth
from assets.cache import Arrays
from assets.colour import Floats
from assets.synth import BELL, IRON, WOOD, arranged, decayed, glide, hiss, mastered, panned, swell

_BRASS = (1, 0.8, 0.65, 0.5, 0.35, 0.22, 0.12, 0.06)
_BEATS_A_MINUTE = 120
# A bar a row: the bass's root, and the horns as (sixteenth, note, sixteenths).
_BARS = (
    (38, ((0, 62, 3), (3, 65, 3), (6, 69, 6), (14, 67, 2))),
    (38, ((0, 69, 2), (2, 72, 4), (6, 69, 8))),
    (34, ((0, 70, 3), (3, 69, 3), (6, 65, 6), (14, 62, 2))),
    (36, ((0, 64, 3), (3, 67, 3), (6, 72, 9))),
    (38, ((0, 74, 3), (3, 72, 3), (6, 69, 6), (14, 72, 2))),
    (41, ((0, 77, 4), (4, 76, 2), (6, 72, 8))),
    (43, ((0, 74, 3), (3, 70, 3), (6, 67, 4), (12, 70, 4))),
    (33, ((0, 69, 2), (3, 69, 2), (6, 73, 2), (8, 76, 7))),
)


def _thud(pitch: float, seconds: float, slap: float, seed: int) -> Floats:
    boom = decayed(glide(pitch * (1 + 1.6 * np.exp(-45 * synth.times(seconds))), (1, 0.35)), 0.001)
    smack = decayed(hiss(0.07, 700, 5500, seed), 0.001) * slap
    flesh = decayed(hiss(seconds * 0.6, 90, 700, seed + 1), 0.001) * 0.4
    return synth.echoed(arranged(seconds + 0.3, [(0, boom), (0, smack), (0, flesh)]), 0.3, 0.1)


def _bell(strokes: int) -> Floats:
    stroke = synth.struck(83, 1.7, BELL) + 0.5 * synth.struck(83.2, 1.7, IRON)
    return synth.echoed(arranged(2.8, [(0.24 * n, stroke) for n in range(strokes)]), 0.8, 0.25)


def _voices(seconds: float, count: int, pitch: float, bend: float, seed: int) -> Floats:
    """Many people calling out, each sliding by `bend` octaves, in stereo."""
    chance, parts = np.random.default_rng(seed), []
    for _ in range(count):
        length = chance.uniform(0.25, 0.6) * min(seconds, 2.0)
        t = synth.times(length) / length
        own = pitch * chance.uniform(0.6, 1.6) * 2 ** (bend * np.sin(math.pi * t**0.7))
        vowel = [math.exp(-(((n * own[0] - 650) / 500) ** 2)) for n in range(1, 6)]
        call = glide(own, vowel) * swell(length, length / 3, length / 2)
        parts.append((chance.uniform(0, seconds), panned(call, chance.uniform(-1, 1))))
    return arranged(seconds, parts)


def _crowd(seconds: float, pitch: float, claps: int, seed: int) -> Floats:
    chance, clap = np.random.default_rng(seed), decayed(hiss(0.03, 900, 3500, seed), 0.001)
    breath = np.stack([hiss(seconds, 250, 5 * pitch, seed + ear) for ear in range(2)], axis=-1)
    hands = arranged(
        seconds,
        [
            (chance.uniform(0, seconds), panned(clap * chance.random(), chance.uniform(-1, 1)))
            for _ in range(claps)
        ],
    )
    return synth.echoed(_voices(seconds, 70, pitch, 0.2, seed) + 0.8 * breath + 2 * hands, 1.2, 0.9)


def _gasp(pitch: float, bend: float, seed: int) -> Floats:
    calls = synth.echoed(_voices(1.6, 40, pitch, bend, seed), 0.8, 0.8)
    return calls * swell(1.6, 0.18, 1.2)[:, None]


def _grunt(pitch: float) -> Floats:
    voice = glide(pitch * (1.25 - 1.6 * synth.times(0.2)), (0.6, 1, 0.9, 0.7, 0.3, 0.15))
    return (voice + 0.4 * hiss(0.2, 400, 2200, 3)) * swell(0.2, 0.02, 0.14)


def _music(horns: bool) -> Floats:
    step = 15 / _BEATS_A_MINUTE
    kick = decayed(glide(48 + 100 * np.exp(-30 * synth.times(0.25))))
    snare, hat = decayed(hiss(0.2, 500, 6000, 2)), decayed(hiss(0.05, 6000, 12000, 1))

    @cache
    def blown(note: int, length: int, overtones: int) -> Floats:
        return synth.blown(note, length * step + 0.04, 0.02, _BRASS[:overtones])

    def parts() -> Iterator[tuple[float, Floats]]:
        for bar, (root, tune) in enumerate(_BARS):
            for tick in range(16):
                at = (bar * 16 + tick) * step
                if tick in (0, 3, 6, 8, 11, 14):
                    yield at, panned(blown(root + 12 * (tick in (6, 14)), 2, 4) * 0.3, 0)
                if tick in (0, 6, 8):
                    yield at, panned(kick * 0.7, 0)
                if tick % 8 == 4 or (bar % 4 == 3 and tick > 12):
                    yield at, panned(snare * 0.14, -0.1)
                if tick % 2 == 0:
                    yield at, panned(hat * 0.035, 0.3)
            for tick, note, length in tune if horns else ():
                at = (bar * 16 + tick) * step
                yield at, panned(blown(note, length, 8) * 0.17, -0.3)
                yield at, panned(blown(note - 12, length, 8) * 0.12, 0.3)

    return synth.echoed(arranged(len(_BARS) * 16 * step, parts()), 1.2, 0.25)


def _fanfare(notes: tuple[int, ...], gap: float) -> Floats:
    parts = [
        (n * gap, synth.blown(note - below, 1.3 if n == len(notes) - 1 else gap, 0.02, _BRASS))
        for n, note in enumerate(notes)
        for below in (0, 5, 12)
    ]
    return synth.echoed(arranged(len(notes) * gap + 2, parts), 0.8, 0.25)


def compose() -> Arrays:
    block = synth.struck(76, 0.12, WOOD)
    placed = {
        "swing": (synth.whoosh(0.14, 600, 3200, 5, 0.4), 0.16),
        "dodged": (synth.whoosh(0.26, 300, 2400, 5, 0.4), 0.5),
        "hit head": (_thud(95, 0.2, 0.9, 1), 0.9),
        "hit body": (_thud(62, 0.28, 0.35, 2), 0.9),
        "parried": (_thud(170, 0.09, 0.6, 3), 0.45),
        "feeble": (_thud(130, 0.08, 0.15, 4), 0.25),
        "pad": (_thud(140, 0.13, 1.8, 5), 0.85),
        "blocked": (_thud(120, 0.14, 0.5, 6), 0.7),
        "hurt": (_thud(50, 0.42, 0.5, 7), 0.95),
        "fall": (arranged(1.0, [(0, _thud(44, 0.5, 0.2, 8)), (0.18, _thud(52, 0.3, 0.1, 9))]), 0.9),
        "tell": (hiss(0.3, 1800, 6000, 6) * swell(0.3, 0.24, 0.05), 0.3),
        "grunt": (_grunt(125), 0.4),
        "call": (synth.struck(88, 0.16, WOOD), 0.3),
    }
    everywhere = {
        "bell": (_bell(2), 0.5),
        "time": (_bell(3), 0.5),
        "box": (_bell(1), 0.4),
        "clapper": (arranged(0.8, [(0.2 * n, block) for n in range(3)]), 0.45),
        "count": (arranged(0.6, [(0, _thud(80, 0.2, 0.5, 10)), (0, block * 0.6)]), 0.55),
        "counter": (synth.chime((86, 93), 0.05, 0.3, BELL), 0.2),
        "perfect": (synth.chime((81, 88), 0.05, 0.3, BELL), 0.2),
        "near": (synth.chime((76,), 0.05, 0.25, BELL), 0.16),
        "risen": (_fanfare((57, 62, 69), 0.11), 0.34),
        "missed": (synth.chime((57, 53), 0.1, 0.25, WOOD), 0.25),
        "floored": (decayed(glide(np.full(2 * synth.RATE, 2900.0)), 0.05), 0.05),
        "won": (_fanfare((62, 62, 66, 69, 66, 74), 0.16), 0.5),
        "lost": (_fanfare((62, 60, 58, 57), 0.36), 0.36),
    }
    return {
        "music anthem": mastered(_music(horns=True), 0.3),
        "music pulse": mastered(_music(horns=False), 0.15),
        "murmur": mastered(_crowd(6.0, 170, 12, 1), 0.14),
        "roar": mastered(_crowd(5.0, 330, 420, 2), 0.5),
        "ooh": mastered(_gasp(210, 0.35, 3), 0.35),
        **synth.bank(placed, everywhere),
    }
