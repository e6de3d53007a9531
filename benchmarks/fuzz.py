"""Feeds each of our parsers damaged copies of sound samples, under caps on time and memory.

A parser may succeed, or refuse with its own error. Name parsers to run only those, and give a
number for another seed. The caps need Linux.
"""

import random
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from assets.errors import BadMapError
from benchmarks import fuzz_files, fuzz_streams
from benchmarks.fuzz_damage import Target
from benchmarks.report import Figure
from benchmarks.setting import chosen
from hardware.osc.wire import MalformedError
from input.errors import BadInputError

MOST_SECONDS = 2.0  # of CPU, for one case
MOST_BYTES = 512 << 20  # of address space, beyond what the process has already
LONGEST_REFUSAL = 2000  # characters


class OvertimeError(BaseException):
    """No parser's `except` may catch it."""


@dataclass
class Tally:
    read: int = 0
    refused: int = 0
    slowest: float = 0.0  # s
    faults: dict[str, bytes] = field(default_factory=dict)  # each with its shortest case


def targets(folder: Path) -> dict[str, Target]:
    return fuzz_streams.targets() | fuzz_files.targets(folder)


def fuzz(target: Target, cases: int, seed: int = 0) -> Tally:
    for sample in target.samples:  # They must be sound, and this loads what is imported lazily.
        target.read(sample)
    tally, chance = Tally(), random.Random(seed)
    with _capped():
        for _ in range(cases):
            data = target.damage(chance.choice(target.samples), chance)
            began = time.thread_time()
            fault = _fault(target, data, tally)
            tally.slowest = max(tally.slowest, time.thread_time() - began)
            if fault:
                tally.faults[fault] = min(tally.faults.get(fault, data), data, key=len)
    return tally


def _fault(target: Target, data: bytes, tally: Tally) -> str | None:
    try:
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        target.read(data)
        tally.read += 1
    except (BadInputError, BadMapError, MalformedError) as error:
        tally.refused += 1
        if not 0 < len(str(error)) <= LONGEST_REFUSAL:
            return f"a refusal that nobody would read, at {_place(error)}"
    except (Exception, OvertimeError) as error:
        return f"{type(error).__name__} at {_place(error)}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    last = next(each for each in reversed(frames) if each.name != _interrupt.__name__)
    return f"{Path(last.filename).name}:{last.lineno}"


def _interrupt(*_: object) -> None:
    raise OvertimeError


@contextmanager
def _capped() -> Iterator[None]:
    """NumPy's warnings count as faults too, since a user would see them."""
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    soft, hard = resource.getrlimit(resource.RLIMIT_AS)
    handler = signal.signal(signal.SIGPROF, _interrupt)
    if soft == resource.RLIM_INFINITY or soft > used + MOST_BYTES:
        resource.setrlimit(resource.RLIMIT_AS, (used + MOST_BYTES, hard))
    try:
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
        signal.signal(signal.SIGPROF, handler)


def run(words: Sequence[str]) -> Iterator[Figure]:
    seed = next((int(word) for word in words if word.isdecimal()), 0)
    with tempfile.TemporaryDirectory() as folder:
        known = targets(Path(folder))
        for name in chosen([word for word in words if not word.isdecimal()], known):
            cases = known[name].cases
            tally = fuzz(known[name], cases, seed)
            for fault, data in tally.faults.items():
                with tempfile.NamedTemporaryFile(prefix=f"fuzz-{name}-", delete=False) as file:
                    file.write(data)
                print(f"{name}: {fault}, on {file.name}", file=sys.stderr)
            counts = f"{tally.refused} of {cases} refused, slowest {1000 * tally.slowest:.0f} ms"
            yield Figure(f"{name}: faults ({counts})", len(tally.faults), "", 0)
