"""Tries every display, input and sound device, and says what to do about those that fail."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from app.choice import Choice
from app.display.graphics import Graphics, configure_panda
from app.display.table import DISPLAYS
from app.shell import Run, Shell
from assets.speaker import Speaker
from hardware.combined import Combined
from hardware.openxr.connection import connection_of
from hardware.person import Person
from hardware.table import open_sources, sources
from input.errors import BadInputError, MissingDeviceError
from input.source import Health

PATIENCE = 6.0  # s for the inputs to start or give up
_SETTLE = 0.3  # s
_LATER = ("imu",)  # It seeks among the same serial ports as psd does.
_TRIAL_SIZE = (160, 90)


class Finding(NamedTuple):
    name: str
    ok: bool
    message: str  # what was found, or the cause and the remedy


def examine() -> dict[str, list[Finding]]:
    with closing(Shell(Run("none"), Choice())) as shell:
        shell.clock.go_live()
        displays = [_display(shell, name) for name in DISPLAYS]
        with closing(connection_of(shell.inputs).finder):
            names = list(sources())
            first = [name for name in names if name not in _LATER]
            inputs = [*_inputs(shell, first), *_inputs(shell, _LATER)]
        inputs.sort(key=lambda each: names.index(each.name))
        return {"displays": displays, "inputs": inputs, "sound": [_sound()]}


def _display(shell: Shell, name: str) -> Finding:
    try:
        with closing(DISPLAYS[name](_TRIAL_SIZE, shell.inputs)) as display:
            if not isinstance(display, Graphics):
                return Finding(name, True, "Draws nothing.")
            slow = " That is in software, so expect few frames a second." * display.software
            return Finding(name, True, f"OpenGL on {display.renderer}.{slow}")
    except MissingDeviceError as error:
        return Finding(name, False, _one_line(error))


def _inputs(shell: Shell, names: Iterable[str]) -> Iterator[Finding]:
    """All are started together, since each may take seconds to find that it has no device."""
    started: dict[str, Combined] = {}
    for name in names:
        try:
            started[name] = open_sources(name, replace(shell.context_for(name), person=Person()))
        except BadInputError as error:  # It needs an argument, or has a bad setting.
            yield Finding(name, name not in shell.settings.inputs, _one_line(error))
        except MissingDeviceError as error:
            yield Finding(name, False, _one_line(error))
    try:
        for source in started.values():
            source.start()
        began, undecided = time.monotonic(), True
        while time.monotonic() - began < (PATIENCE if undecided else _SETTLE):
            time.sleep(0.05)
            undecided = False
            for name, source in started.items():
                source.poll()
                waking = source.live and name != "osc"  # which may wait for a sender for ever
                undecided |= waking and source.status().health is Health.WAITING
        for name, source in started.items():
            status = source.status()
            gives = f"Provides {', '.join(sorted(source.provides))}."
            works = status.health is not Health.FAILED
            told = status.message if source.live or not works else ""  # A rig needs no advice.
            yield Finding(name, works, _one_line(told or gives))
    finally:
        for source in started.values():
            source.stop()


def _sound() -> Finding:
    configure_panda()
    with closing(Speaker(audible=True)) as speaker:
        works = speaker.device is not None
    server = " Is PipeWire or PulseAudio running?" if sys.platform == "linux" else ""
    remedy = f"No sound device opens, so games are silent. Connect speakers or headphones.{server}"
    return Finding("output", works, "OpenAL opens the default device." if works else remedy)


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def print_findings(findings: dict[str, list[Finding]]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=False)
    for group, found in findings.items():
        table.add_row(Text(group.capitalize(), "bold"))
        for each in found:
            verdict = Text("works", "green") if each.ok else Text("no", "red")
            table.add_row(Text(f"  {each.name}"), verdict, Text(each.message))
    Console().print(table)
