"""The house's noises, the ghost's voice, and a music box."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from assets import synth
from assets.cache import Arrays
from assets.colour import Floats
from assets.synth import (
    BELL,
    IRON,
    WOOD,
    arranged,
    chime,
    decayed,
    echoed,
    glide,
    hiss,
    mastered,
    panned,
    struck,
    swell,
    times,
)

FOOTSTEPS, CREAKS, WHISPERS = 3, 3, 3

_BEAT = 0.62  # s, three to a bar
_TINE: synth.Timbre = ((1, 1, 1), (2, 0.12, 2), (6.27, 0.14, 6))
# A bar a row: the bass, and the tune's three beats, of which 0 is a rest.
_WALTZ = (
    *((50, 81, 0, 77), (50, 74, 0, 0), (46, 82, 0, 77), (46, 74, 0, 76)),
    *((43, 79, 77, 76), (43, 74, 0, 70), (45, 73, 0, 76), (45, 0, 0, 0)),
    *((50, 81, 0, 86), (50, 85, 0, 81), (46, 82, 0, 77), (43, 79, 0, 75)),
    *((45, 74, 0, 77), (45, 76, 0, 73), (50, 74, 0, 0), (50, 0, 0, 0)),
)


def _music() -> Floats:
    tine = cache(lambda note: struck(note - 0.12 * (note % 3), 2.6, _TINE))
    drone = cache(lambda note: synth.blown(note, 3.0, 1.0, (1, 0.5, 0.2, 0.1)))

    def parts() -> Iterator[tuple[float, Floats]]:
        for bar, (bass, *tune) in enumerate(_WALTZ):
            yield bar * 3 * _BEAT, panned(drone(bass - 12) * 0.22 + drone(bass - 5) * 0.08, 0)
            for beat, note in enumerate(tune):
                sound = tine(note) * 0.4 if note else tine(bass + 12 + 7 * (beat % 2)) * 0.14
                yield (bar * 3 + beat) * _BEAT, panned(sound, 0.3 if note else -0.3)

    return echoed(arranged(len(_WALTZ) * 3 * _BEAT, parts()), 2.4, 0.45)


def _pursuit() -> Floats:
    """Strings sawing at a semitone."""
    bow = cache(lambda note: synth.blown(note, 0.24, 0.02, (1, 0.7, 0.5, 0.4, 0.3, 0.2)))
    notes = (38, 38, 39, 38, 50, 38, 39, 44) * 2
    parts = [
        (i * 0.2, panned(bow(n) + 0.3 * bow(n + 25), i % 2 - 0.5)) for i, n in enumerate(notes)
    ]
    return echoed(arranged(3.2, parts), 0.8, 0.3)


def _rain() -> Floats:
    gust = 0.6 + 0.4 * np.sin(times(8.0) * math.tau / 8)
    ears = [
        0.35 * hiss(8.0, 700, 3000, ear) + gust * hiss(8.0, 130, 300, ear + 2) for ear in (0, 1)
    ]
    return np.stack(ears, axis=-1)


def _thunder(crack: float) -> Floats:
    rolls = 1 + 0.45 * hiss(4.5, 1, 7, 5)
    ears = [
        decayed(hiss(4.5, 35, 170, ear) * rolls, 0.5 - 0.45 * crack)
        + crack * 0.6 * arranged(4.5, [(0, decayed(hiss(0.9, 200, 2200, ear), 0.01))])
        for ear in (0, 1)
    ]
    return np.stack(ears, axis=-1)


def _creak(seed: int, seconds: float, pitch: float) -> Floats:
    """Wood that sticks and slips: a train of clicks, each of which rings."""
    t = times(seconds)
    rate = pitch * (1 + 0.5 * np.sin(t / seconds * 2.6 + seed) + 0.07 * hiss(seconds, 3, 25, seed))
    clicks = np.diff(np.floor(np.cumsum(rate) / synth.RATE), prepend=0)
    ring = struck(70 + 3 * seed, 0.02, IRON)
    return np.asarray(np.convolve(clicks, ring)[: len(t)] * swell(seconds, 0.08, seconds / 2))


def _knock(seed: int, low: float, high: float, seconds: float = 0.14) -> Floats:
    return decayed(hiss(seconds, low, high, seed), 0.002)


def _whisper(seed: int) -> Floats:
    """Breath shaped by the formants of a few syllables."""
    chance, parts, at = np.random.default_rng(seed), [], 0.0
    for index in range(6):
        seconds = chance.uniform(0.18, 0.42)
        formants = (chance.uniform(450, 900), chance.uniform(1200, 2500))
        vowel = sum(hiss(seconds, each * 0.95, each * 1.05, index) for each in formants)
        parts.append((at + 0.1, vowel * swell(seconds, 0.06, seconds / 2)))
        parts.append((at, hiss(0.2, 4000, 7500, index) * swell(0.2, 0.08, 0.1) * chance.random()))
        at += seconds + chance.uniform(0.02, 0.15)
    return echoed(arranged(at + 1.2, parts), 1.0, 0.5)


def _wail(seconds: float, low: float, high: float, attack: float, rough: float) -> Floats:
    t = times(seconds)
    pitch = (low + (high - low) * np.sin(t / seconds * math.pi)) * (1 + 0.02 * np.sin(t * 36))
    voice = sum(
        glide(pitch * each, (1, 0.5 * rough + 0.2, 0.4 * rough)) for each in (1, 1.012, 1.06)
    )
    voice = (voice + rough * hiss(seconds, 1200, 3500, 1)) * swell(seconds, attack, seconds / 2)
    return echoed(arranged(seconds + 1.0, [(0, voice)]), 1.0, 0.5)


def _presence() -> Floats:
    """Whole numbers of cycles, so that it loops."""
    t = times(4.0)
    choir = sum(np.sin(math.tau * each * t) for each in (146.75, 147.5, 207.5, 220.25, 311.0))
    breath = hiss(4.0, 500, 1500, 8) * (1 + np.sin(math.tau * t / 2)) * 0.35
    return np.asarray(choir + breath)


def _heartbeat() -> Floats:
    thump = decayed(glide(45 + 50 * np.exp(-times(0.2) * 30), (1, 0.5, 0.15)))
    return panned(arranged(0.42, [(0, thump), (0.19, thump * 0.7)]), 0)


def _sneeze() -> Floats:
    breath = hiss(0.4, 700, 1500, 1) * swell(0.4, 0.35, 0.04) * 0.25
    burst = decayed(hiss(0.4, 1500, 5000, 2) + glide(330 - 300 * times(0.4), (1, 0.6, 0.3)))
    return panned(arranged(0.9, [(0, breath), (0.45, burst)]), 0)


def _giggle() -> Floats:
    notes = [glide(pitch * (1 - times(0.1)), (1, 0.4, 0.2)) for pitch in (900, 980, 920, 840, 760)]
    parts = [(0.14 * index, each * swell(0.1, 0.02, 0.05)) for index, each in enumerate(notes)]
    return echoed(arranged(1.5, parts), 0.8, 0.5)


def compose() -> Arrays:
    latch = arranged(0.2, [(0, struck(76, 0.06, IRON)), (0.07, struck(69, 0.1, IRON))])
    bolts = [(index * 0.3, struck(50 - 3 * index, 0.5, IRON)) for index in range(3)]
    glugs = [(i * 0.11, decayed(glide(260 + 50 * i + 2500 * times(0.09)))) for i in range(5)]
    ticks = [(0, struck(79, 0.06, WOOD)), (1, struck(74, 0.07, WOOD))]
    shimmer = [(index * 0.5, struck(note, 1.4, _TINE)) for index, note in enumerate((93, 98, 100))]
    swish = hiss(0.45, 900, 4000, 4) * swell(0.45, 0.15, 0.25)
    sounds = {
        "music": (_music(), 0.26),
        "music_chase": (_pursuit(), 0.4),
        "rain": (_rain(), 0.12),
        "clock": (arranged(2.0, ticks), 0.22),
        "shimmer": (arranged(3.0, shimmer), 0.16),
        "presence": (_presence(), 0.4),
        "heartbeat": (_heartbeat(), 0.7),
        "thunder": (_thunder(1.0), 0.7),
        "far_thunder": (_thunder(0.0), 0.25),
        **{f"creak{i}": (_creak(i, 0.6 + 0.25 * i, 45 + 20 * i), 0.4) for i in range(CREAKS)},
        **{f"whisper{i}": (_whisper(i), 0.55) for i in range(WHISPERS)},
        **{f"wood{i}": (_knock(i, 80, 380, 0.18), 0.36) for i in range(FOOTSTEPS)},
        **{f"stone{i}": (_knock(i, 200, 1500, 0.1), 0.28) for i in range(FOOTSTEPS)},
        "door_open": (arranged(1.0, [(0, latch * 0.5), (0.08, _creak(1, 0.9, 190))]), 0.4),
        "door_shut": (arranged(0.9, [(0.5, _knock(3, 50, 220, 0.3)), (0.52, latch * 0.4)]), 0.35),
        "wardrobe": (_creak(3, 0.4, 260), 0.25),
        "hide": (arranged(0.5, [(0, swish * 0.4), (0.25, _knock(5, 90, 400))]), 0.3),
        "emerge": (_creak(2, 0.35, 280), 0.22),
        "shutter": (panned(latch, 0.3), 0.25),
        "jump": (swish, 0.08),
        "teleport": (synth.blink(), 0.4),
        "land": (_knock(7, 50, 260, 0.25), 0.45),
        "rustle": (swish, 0.4),
        "scrape": (_creak(0, 0.5, 110), 0.45),
        "giggle": (_giggle(), 0.3),
        "key": (chime((74, 81, 86, 89), 0.09, 1.2, BELL), 0.42),
        "oil": (arranged(0.6, glugs), 0.35),
        "oil_low": (panned(swish * (1 + np.sin(times(0.45) * 90)), 0.3), 0.15),
        "oil_out": (panned(_knock(9, 200, 1200, 0.6), 0.3), 0.25),
        "locked": (
            arranged(0.6, [(i * 0.11, struck(55 + i % 2 * 3, 0.25, IRON)) for i in range(3)]),
            0.4,
        ),
        "unlocked": (panned(echoed(arranged(2.2, bolts), 1.0, 0.5), 0), 0.5),
        "dust": (panned(arranged(0.9, [(0, swish[:6000]), (0.3, swish)]), 0), 0.12),
        "sneeze": (_sneeze(), 0.4),
        "wakes": (panned(chime((43, 43, 43), 1.2, 3.0, BELL), 0), 0.4),
        "hurry": (panned(chime((66, 62, 64, 57), 0.55, 2.0, BELL), 0), 0.42),
        "moan": (_wail(1.8, 190, 270, 0.6, 0.0), 0.5),
        "sigh": (_wail(2.2, 170, 140, 0.8, 0.2), 0.4),
        "shriek": (panned(_wail(1.1, 520, 900, 0.03, 0.8), 0), 0.55),
        "scream": (panned(_wail(1.4, 700, 1250, 0.01, 1.0), 0), 0.75),
        "won": (panned(chime((62, 66, 69, 74, 78, 81), 0.14, 2.4, BELL), 0), 0.5),
        "lost": (panned(chime((62, 61, 56, 50, 38), 0.4, 2.6, BELL), 0), 0.42),
    }
    return {name: mastered(sound, peak) for name, (sound, peak) in sounds.items()}
