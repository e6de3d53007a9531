"""The sounds of free roam, which have to suit any map: a stone hall and a slow drone."""

import math
from collections.abc import Iterator

import numpy as np

from assets import synth
from assets.cache import Arrays
from assets.colour import Floats
from assets.synth import BELL, HARP, arranged, chime, decayed, hiss, mastered, panned, struck

FOOTSTEPS = 4

_BAR = 6.0  # s
_CHORDS = ((45, 52, 60, 71), (41, 53, 57, 67), (48, 55, 62, 64), (43, 50, 59, 69))


def _music() -> Floats:
    def parts() -> Iterator[tuple[float, Floats]]:
        for bar, chord in enumerate(_CHORDS):
            for voice, note in enumerate(chord):
                pad = synth.blown(note, _BAR + 2.5, 2.2, (1, 0.25, 0.08)) * (0.3 - 0.05 * voice)
                yield bar * _BAR, panned(pad, (0, -0.5, 0.5, 0)[voice])
            for beat, voice in ((1.5, 2), (2.25, 3), (4.5, 1)):
                pluck = struck(chord[voice] + 12, 2.4, HARP) * 0.2
                yield bar * _BAR + beat, panned(pluck, voice * 0.5 - 1)

    return synth.echoed(arranged(len(_CHORDS) * _BAR, parts()), 2.4, 0.4)


def _air() -> Floats:
    phase = synth.times(8.0) * math.tau / 8.0
    ears = [hiss(8.0, 50, 260, ear) * (0.7 + 0.3 * np.sin(phase + ear)) for ear in range(2)]
    return np.stack(ears, axis=-1)


def _footstep(seed: int, weight: float = 1.0) -> Floats:
    heel = decayed(hiss(0.1, 60, 300, seed)) * weight
    click = decayed(hiss(0.04, 1100, 3800, seed + 9)) * 0.3
    return synth.echoed(arranged(0.6, [(0, heel), (0, click), (0.05, click * 0.5)]), 0.45, 0.2)


def _sweep(start: float, end: float, seconds: float, warble: float = 0.0) -> Floats:
    pitches = synth.slide(start, end, seconds, warble, 24)
    tone = synth.glide(pitches, (1, 0.3, 0.1)) + 0.25 * hiss(seconds, 400, 2600, 2)
    return synth.echoed(arranged(seconds + 0.5, [(0, decayed(tone, 0.02))]), 0.5, 0.25)


def compose() -> Arrays:
    """What happens to the player is in stereo, since a throw would leave it behind."""
    splash = decayed(hiss(0.7, 300, 3200, 4), 0.03) + decayed(hiss(0.7, 60, 240, 5))
    return {
        "music": mastered(_music(), 0.26),
        "air": mastered(_air(), 0.12),
        **{f"footstep{index}": mastered(_footstep(index), 0.26) for index in range(FOOTSTEPS)},
        "jump": mastered(synth.whoosh(0.2, 400, 1800, 1), 0.1),
        "teleport": mastered(synth.blink(), 0.3),
        "land": mastered(_footstep(7, 2.0), 0.4),
        "splash": mastered(splash, 0.35),
        "gem": mastered(chime((84, 88, 91), 0.06, 0.7, BELL), 0.4),
        "all_gems": mastered(panned(chime((69, 72, 76, 81, 84, 88), 0.11, 2.0, BELL), 0), 0.45),
        "pad": mastered(panned(_sweep(90, 520, 0.8), 0), 0.4),
        "teleporter": mastered(panned(_sweep(300, 1500, 0.9, 0.08), 0), 0.32),
        "respawn": mastered(panned(chime((69, 76), 0.07, 0.6, HARP), 0), 0.3),
        "fall": mastered(panned(_sweep(420, 70, 1.0), 0), 0.38),
    }
