"""Reads as much of the shader scripts as a still picture of a surface needs."""

import math
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field

LIGHTMAP, WHITE = "$lightmap", "$whiteimage"
REPLACE = ("one", "zero")
MAX_STAGES = 8

_COMMENT = re.compile(r"//[^\r\n]*|(?<!\S)/\*.*?(?:\*/|\Z)", re.DOTALL)
_LINE = re.compile(r"[{}]|[^\s{}][^\r\n{}]*")
_BLENDS = {
    "add": ("one", "one"),
    "filter": ("dst_color", "zero"),
    "blend": ("src_alpha", "one_minus_src_alpha"),
}


@dataclass(slots=True)
class Stage:
    """One pass: a picture, and the factors by which it and what lies under it are added up."""

    image: str = ""
    blend: tuple[str, str] = REPLACE
    test: str = ""  # of alpha: gt0, lt128 or ge128
    tint: tuple[float, ...] = (1.0, 1.0, 1.0)
    alpha: float = 1.0
    vertex_lit: bool = False
    mirrored: bool = False  # an environment map
    scale: tuple[float, float] = (1.0, 1.0)
    scroll: tuple[float, float] = (0.0, 0.0)  # pictures a second


@dataclass(slots=True)
class Script:
    stages: list[Stage] = field(default_factory=list)
    parameters: set[str] = field(default_factory=set)  # each `surfaceparm`
    sky_box: str = ""  # how the names of its six pictures start
    two_sided: bool = False
    preview: str = ""  # the picture that the editor shows


def read_scripts(texts: Iterable[str], wanted: Container[str]) -> dict[str, Script]:
    """By name, the last of each. What is not understood is passed over."""
    return {
        name: _script(lines) for text in texts for name, lines in _blocks(text) if name in wanted
    }


def _blocks(text: str) -> Iterator[tuple[str, list[str]]]:
    name, depth = "", 0
    lines: list[str] = []
    for line in _LINE.findall(_COMMENT.sub("", text).lower().replace("\\", "/")):
        if depth:
            depth += (line == "{") - (line == "}")
            if depth:
                lines.append(line)
            else:
                yield name, lines
        elif line == "{":
            depth, lines = 1, []
        else:
            name = line.strip()


def _script(lines: list[str]) -> Script:
    script, stage = Script(), None
    for line in lines:
        key, *words = line.replace("(", " ").replace(")", " ").replace('"', "").split() or [""]
        if key == "{":
            script.stages.append(stage := Stage())
        elif key == "}":
            stage = None
        elif not words:
            continue
        elif stage:
            _set(stage, key, words)
        elif key == "surfaceparm":
            script.parameters.add(words[0])
        elif key == "skyparms":
            script.parameters.add("sky")
            script.sky_box = "" if words[0] in ("-", "full", "half") else words[0]
        elif key == "cull":
            script.two_sided |= words[0] != "front"
        elif key == "deformvertexes":
            script.two_sided |= words[0].startswith("autosprite")
            if words[0] == "move" and "sawtooth" in words:  # a particle, which is nothing at rest
                script.parameters.add("nodraw")
        elif key == "qer_editorimage":
            script.preview = words[0]
    del script.stages[MAX_STAGES:]
    return script


def _set(stage: Stage, key: str, words: list[str]) -> None:
    kind, numbers = words[0], _numbers(words)
    if key in ("map", "clampmap"):
        stage.image = kind
    elif key == "animmap" and len(words) > 1:
        stage.image = words[1]
    elif key == "blendfunc":
        source, destination = (each.removeprefix("gl_") for each in (kind, words[-1]))
        stage.blend = _BLENDS.get(kind.removeprefix("gl_"), (source, destination))
    elif key == "alphafunc":
        stage.test = kind
    elif key == "tcgen":
        stage.mirrored = kind == "environment"
        stage.image = LIGHTMAP if kind == "lightmap" else stage.image
    elif key == "rgbgen":
        stage.vertex_lit = kind in ("vertex", "exactvertex", "lightingdiffuse")
        if kind == "const" and len(numbers) == 3:
            stage.tint = tuple(min(1.0, max(0.0, each)) for each in numbers)
        elif kind == "wave":
            stage.tint = (_level(numbers),) * 3
    elif key == "alphagen" and kind in ("const", "wave", "lightingspecular"):
        stage.alpha = 0.1 if kind == "lightingspecular" else _level(numbers)
    elif key == "tcmod" and len(numbers) == 2:
        u, v = numbers
        if kind == "scale" and abs(u * v) > 1e-6:
            stage.scale, stage.scroll = (u, v), (stage.scroll[0] * u, stage.scroll[1] * v)
        elif kind == "scroll":
            stage.scroll = (u, v)


def _level(wave: list[float]) -> float:
    """A wave held still, a little above its middle, so that nothing flashes."""
    base, amplitude = (*wave, 0.0, 0.0)[:2]
    return min(1.0, max(0.0, base + 0.4 * abs(amplitude)))


def _numbers(words: list[str]) -> list[float]:
    found = []
    for word in words:
        try:
            value = float(word)
        except ValueError:
            continue
        if math.isfinite(value):
            found.append(min(1000.0, max(-1000.0, value)))
    return found
