"""The sounds of the panels, and the menu's quiet tune."""

from assets import synth
from assets.cache import Arrays
from assets.synth import BELL, WOOD, arranged, mastered, panned, struck

_BAR = 4.0  # s
_CHORDS = ((53, 60, 64, 69), (57, 60, 64, 71), (50, 57, 60, 65), (55, 59, 62, 67))
_BELLS = ((0, 81), (1.5, 79), (2.5, 76), (4, 83), (6.5, 76), (8, 77), (9.5, 81), (12, 79), (14, 74))


def compose() -> Arrays:
    tunes = {"move": (84,), "accept": (79, 86), "back": (79, 72), "star": (88, 95)}
    return {
        name: mastered(
            panned(
                arranged(0.4, [(i * 0.06, struck(n, 0.22, WOOD)) for i, n in enumerate(notes)]), 0
            ),
            0.14 if name == "move" else 0.24,
        )
        for name, notes in tunes.items()
    }


def lobby_music() -> Arrays:
    parts = [
        (bar * _BAR, panned(synth.blown(note, _BAR + 1.5, 1.4, (1, 0.2)) * 0.13, voice * 0.4 - 0.6))
        for bar, chord in enumerate(_CHORDS)
        for voice, note in enumerate(chord)
    ]
    parts += [
        (at, panned(struck(note, 2.4, BELL) * 0.25, note % 3 * 0.4 - 0.4)) for at, note in _BELLS
    ]
    return {"music": mastered(synth.echoed(arranged(len(_CHORDS) * _BAR, parts), 1.6, 0.25), 0.26)}
