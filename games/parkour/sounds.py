"""A toy band's polka, an audience, and the clack of wood on cobbles."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from assets import synth
from assets.cache import Arrays
from assets.colour import Floats
from assets.synth import BELL, HARP, WOOD, arranged, chime, decayed, hiss, mastered, panned, struck

FOOTSTEPS = 2

_EIGHTH = 0.235  # s, four to a bar
_CHORDS = {
    "F": (41, 57, 60, 65),
    "C": (36, 58, 60, 64),
    "B": (46, 58, 62, 65),
    "G": (43, 59, 62, 65),
    "d": (38, 57, 62, 65),
}
_HARMONY = "FFCCCCFF FFBBFCFF BBFFGGCC ddBBFCFF".replace(" ", "")
# Four eighths to a bar, and 0 is a rest.
_TUNE = (
    *(72, 77, 81, 77, 84, 0, 81, 0, 82, 81, 79, 76, 79, 0, 0, 0),
    *(72, 76, 79, 76, 82, 0, 79, 0, 81, 79, 77, 74, 72, 0, 0, 0),
    *(72, 77, 81, 77, 84, 0, 87, 0, 86, 84, 82, 77, 86, 0, 0, 0),
    *(84, 81, 77, 81, 79, 76, 72, 76, 77, 0, 81, 0, 77, 0, 0, 0),
    *(86, 0, 0, 84, 82, 0, 86, 0, 84, 0, 0, 82, 81, 0, 84, 0),
    *(83, 0, 79, 81, 83, 0, 86, 0, 84, 83, 84, 86, 88, 0, 0, 0),
    *(89, 0, 86, 0, 81, 82, 81, 77, 86, 0, 82, 0, 77, 79, 82, 86),
    *(84, 0, 81, 84, 82, 0, 79, 76, 77, 81, 84, 81, 77, 0, 0, 0),
)


def _music() -> Floats:
    xylophone = cache(lambda note: struck(note, 0.5, WOOD) + 0.2 * struck(note + 12, 0.5, BELL))
    tuba = cache(lambda note: synth.blown(note, 0.26, 0.025, (1, 0.7, 0.4, 0.15)))
    organ = cache(lambda note: synth.blown(note, 0.17, 0.012, (1, 0.15, 0.35, 0.05, 0.12)))
    brush = decayed(hiss(0.07, 3500, 9000, 1))

    def parts() -> Iterator[tuple[float, Floats]]:
        for beat, note in enumerate(_TUNE):
            root, *chord = _CHORDS[_HARMONY[beat // 4]]
            at = beat * _EIGHTH
            if note:
                yield at, panned(xylophone(note) * 0.5, 0.25)
            if beat % 2:
                yield at, panned(np.sum([organ(each) for each in chord], axis=0) * 0.085, -0.4)
                yield at, panned(brush * 0.03, 0.5)
            else:
                yield at, panned(tuba(root + 7 * (beat % 4 == 2)) * 0.3, -0.05)

    return synth.echoed(arranged(len(_TUNE) * _EIGHTH, parts()), 1.1, 0.16)


def _applause(seconds: float, claps: int) -> Floats:
    chance = np.random.default_rng(claps)
    hands = [decayed(hiss(0.035, low, low * 2.2, low), 0.001) for low in range(700, 1700, 125)]
    parts = (
        (at, panned(hands[index % len(hands)] * chance.uniform(0.3, 1), chance.uniform(-1, 1)))
        for index, at in enumerate(chance.beta(1.3, 2.6, claps) * seconds)
    )
    return synth.echoed(arranged(seconds + 0.9, parts), 0.8, 0.5)


def _murmur() -> Floats:
    seconds = 8.0
    phase = synth.times(seconds) * math.tau / seconds
    ears = [
        hiss(seconds, 180, 650, ear)
        * (1 + 0.2 * np.sin(5 * phase + ear) + 0.15 * np.sin(17 * phase))
        for ear in range(2)
    ]
    return np.stack(ears, axis=-1)


def _whistle(start: float, end: float, seconds: float, wobble: float = 0.0) -> Floats:
    pitch = synth.slide(start, end, seconds, wobble, 15)
    return synth.glide(pitch, (1, 0.12)) * synth.swell(seconds, 0.015, seconds / 2)


def _clack(note: float, weight: float) -> Floats:
    return arranged(
        0.16, [(0, struck(note, 0.09, WOOD)), (0, decayed(hiss(0.07, 90, 420, 3)) * weight)]
    )


def _chimed(notes: tuple[int, ...], gap: float, claps: Floats, level: float) -> Floats:
    bells = panned(chime(notes, gap, 0.9, BELL), 0)
    return arranged(
        max(len(bells), len(claps)) / synth.RATE + 0.3, [(0, bells), (0.2, claps * level)]
    )


def compose() -> Arrays:
    """What the puppet itself does is not placed, so that it is as loud from behind as within."""
    rattle = [(at, _clack(note, 0.5)) for at, note in ((0, 60), (0.045, 72), (0.1, 76))]
    drum = [(0, decayed(_whistle(130, 55, 0.4))), (0.03, _whistle(200, 720, 0.6, 0.07) * 0.4)]
    splash = [(0, decayed(hiss(0.6, 500, 4500, 5), 0.02) * 0.4), (0, _whistle(600, 140, 0.2))]
    own = {
        **{f"footstep{foot}": (_clack(70 + 4 * foot, 0.25), 0.17) for foot in range(FOOTSTEPS)},
        "jump": (_whistle(420, 880, 0.17), 0.17),
        "land": (arranged(0.3, rattle), 0.28),
        "teleport": (synth.blink(), 0.3),
        "coin": (chime((84, 89), 0.055, 0.4, BELL), 0.3),
        "grow": (_whistle(330, 990, 0.35, 0.015), 0.22),
        "shrink": (_whistle(1100, 360, 0.35, 0.015), 0.22),
        "drum": (arranged(0.7, drum), 0.5),
        "splash": (arranged(0.7, splash), 0.45),
        "fall": (chime((72, 77), 0.08, 0.3, WOOD), 0.25),
        "view": (synth.whoosh(0.2, 900, 4000, 2, 0.4), 0.1),
        "lesson": (chime((77, 81, 84, 89), 0.08, 0.7, BELL), 0.36),
        "warning": (chime((81, 81, 81), 0.35, 0.9, BELL), 0.4),
        "lost": (chime((72, 71, 70, 69, 57), 0.32, 1.2, HARP), 0.42),
    }
    return {
        "music": mastered(_music(), 0.33),
        "murmur": mastered(_murmur(), 0.05),
        "banner": mastered(_chimed((77, 84, 89), 0.09, _applause(1.8, 130), 0.16), 0.42),
        "won": mastered(
            _chimed((72, 77, 81, 84, 81, 84, 89), 0.13, _applause(4.5, 700), 0.25), 0.55
        ),
        "water": mastered(
            hiss(4, 700, 2600, 8) * (1.3 + np.sin(synth.times(4) * math.pi * 1.5)), 0.2
        ),
        **synth.bank({}, own),
    }
