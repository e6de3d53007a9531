"""The garden's sounds and its tune."""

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
)

FOOTSTEPS, BIRDS = 4, 3

_EIGHTH = 0.4  # s, six to a bar
_D, _G, _A = (50, 57, 62, 66), (43, 55, 59, 62), (45, 57, 61, 64)
_B_MINOR, _E_MINOR = (47, 54, 59, 62), (52, 55, 59, 64)
_CHORDS = (_D, _G, _D, _A, _B_MINOR, _G, _E_MINOR, _A) * 2
# A bar a row, as (note, eighths). The harp has the first four bars to itself.
_TUNE = (
    *((),) * 4,
    ((74, 3), (78, 2), (76, 1)),
    ((74, 2), (71, 4)),
    ((71, 2), (74, 1), (76, 2), (79, 1)),
    ((76, 5),),
    ((78, 3), (81, 2), (78, 1)),
    ((79, 2), (78, 1), (74, 3)),
    ((69, 2), (74, 1), (78, 3)),
    ((76, 4), (73, 2)),
    ((74, 2), (76, 1), (78, 3)),
    ((83, 3), (81, 2), (79, 1)),
    ((79, 2), (78, 1), (76, 2), (74, 1)),
    ((73, 3), (76, 3)),
)


def _music() -> Floats:
    harp = cache(lambda note: struck(note, 2.2, HARP))
    pad = cache(lambda note: synth.blown(note, 3.2, 0.9, (1, 0.3)))

    def parts() -> Iterator[tuple[float, Floats]]:
        for bar, (chord, tune) in enumerate(zip(_CHORDS, _TUNE, strict=True)):
            at = bar * 6 * _EIGHTH
            for beat, string in enumerate((0, 1, 2, 3, 2, 1)):
                accent = 0.5 if beat % 3 == 0 else 0.32
                yield at + beat * _EIGHTH, panned(harp(chord[string]) * accent, string * 0.25 - 0.5)
            yield at, panned((pad(chord[1]) + pad(chord[3])) * 0.05, 0)
            for note, eighths in tune:
                flute = synth.blown(note, eighths * _EIGHTH + 0.15, 0.07, (1, 0.2, 0.07))
                yield at, panned(flute * 0.2, 0.25)
                at += eighths * _EIGHTH

    return synth.echoed(arranged(len(_CHORDS) * 6 * _EIGHTH, parts()), 1.8, 0.25)


def _breeze() -> Floats:
    seconds = 12.0
    phase = synth.times(seconds) * math.tau / seconds
    ears = []
    for ear in range(2):
        gust = 0.55 + 0.3 * np.sin(phase + ear * 0.6) + 0.15 * np.sin(3 * phase + ear)
        ears.append(
            hiss(seconds, 90, 420, ear) * gust + 0.3 * hiss(seconds, 1800, 5500, ear + 2) * gust**3
        )
    return np.stack(ears, axis=-1)


def _bird(seed: int) -> Floats:
    chance = np.random.default_rng(seed)
    parts, at = [], 0.0
    for _ in range(chance.integers(4, 8)):
        seconds = chance.uniform(0.06, 0.2)
        t = synth.times(seconds)
        sweep = chance.uniform(2300, 3600) * (1 + chance.uniform(-0.3, 0.35) * t / seconds)
        trill = 1 + chance.choice((0, 0.07)) * np.sin(math.tau * 42 * t)
        parts.append(
            (at, synth.glide(sweep * trill, (1, 0.08)) * synth.swell(seconds, 0.015, 0.04))
        )
        at += seconds + chance.uniform(0.02, 0.12)
    return synth.echoed(arranged(at + 0.6, parts), 0.5, 0.1)


def _footstep(seed: int, weight: float = 1.0) -> Floats:
    heel = decayed(hiss(0.09, 70, 330, seed)) * weight
    grit = [
        (at, decayed(hiss(0.11, 900, 4200, seed + 9), 0.008) * level)
        for at, level in ((0, 0.3), (0.055, 0.17))
    ]
    return arranged(0.2, [(0, heel), *grit])


def _gate() -> Floats:
    t = synth.times(1.1)
    hinge = synth.glide(
        330 + 150 * np.sin(t * 2.6) + 14 * np.sin(t * 70), (0.5, 0.7, 0.5, 0.4, 0.2)
    )
    latch = [(0, struck(62, 0.25, IRON)), (0.13, struck(55, 0.5, IRON))]
    return arranged(
        1.9,
        [
            *latch,
            (0.25, hinge * synth.swell(1.1, 0.2, 0.5) * 0.35),
            (1.2, struck(43, 0.6, IRON) * 0.6),
        ],
    )


def compose() -> Arrays:
    rattle = [(at, struck(note, 0.22, IRON)) for at, note in ((0, 57), (0.09, 60), (0.2, 56))]
    fanfare = (62, 66, 69, 74, 78, 81, 86)
    t = synth.times(3.0)
    shimmer = sum(
        np.sin(math.tau * pitch * t) * (1 + np.sin(math.tau * (t * beat / 3)))
        for pitch, beat in ((1175, 2), (1480, 3), (1760, 5))
    )
    return {
        "music": mastered(_music(), 0.34),
        "breeze": mastered(_breeze(), 0.14),
        "shimmer": mastered(np.asarray(shimmer), 0.1),
        **{f"bird{index}": mastered(_bird(index), 0.6) for index in range(BIRDS)},
        **{f"footstep{index}": mastered(_footstep(index), 0.26) for index in range(FOOTSTEPS)},
        "jump": mastered(synth.whoosh(0.2, 400, 1800, 1), 0.1),
        "teleport": mastered(synth.blink(), 0.3),
        "land": mastered(_footstep(7, 2.0), 0.4),
        "key": mastered(chime((81, 86, 90, 93), 0.08, 1.0, BELL), 0.45),
        "apple": mastered(chime((86, 93), 0.07, 0.4, WOOD), 0.36),
        "gate": mastered(_gate(), 0.45),
        "locked": mastered(arranged(0.45, rattle), 0.4),
        "map": mastered(panned(hiss(0.22, 1500, 6000, 3) * synth.swell(0.22, 0.05, 0.15), 0), 0.12),
        "dusk": mastered(panned(chime((50, 50, 50), 1.1, 2.5, BELL), 0), 0.4),
        "won": mastered(panned(chime(fanfare, 0.11, 2.2, BELL), 0), 0.5),
        "lost": mastered(panned(chime((69, 65, 62, 57, 50), 0.3, 2.0, HARP), 0), 0.42),
    }
