"""`track acoustic`: the head's pose, from a recording of its four microphones."""

from collections import deque
from pathlib import Path

import numpy as np

from app.terminal import warn
from input.acoustic.gyro import Gyro, read_gyro
from input.acoustic.layout import read_layout
from input.acoustic.signal import RATE
from input.errors import BadInputError
from input.orientation import quaternion, yaw_pitch_roll

HEADER = ("t", "x", "y", "z", "yaw", "pitch", "roll")
NOTABLE_DELAY = 1e-5  # s


def rows(path: Path, rig: Path | None, gyro: Path | None) -> list[tuple[float, ...]]:
    """There is no row while the head is lost."""
    if not rig:
        raise BadInputError("track acoustic needs the rig's layout: add --rig RIG.toml.")
    layout, readings, gyroscope = read_layout(rig), deque(read_gyro(gyro) if gyro else ()), Gyro()
    first_reading = readings[0][0] if readings else 0.0

    from input.acoustic.lock import HOP
    from input.acoustic.recording import read_recording
    from input.acoustic.tracker import Tracker

    tracker = Tracker(layout, gyroscope if gyro else None, aligned=True)
    found: list[tuple[float, ...]] = []
    for samples in read_recording(path):
        for part in np.array_split(samples, 10):
            while readings and readings[0][0] <= (tracker.fed + len(part)) / RATE:
                gyroscope.feed(*readings.popleft())
            found += [
                (each.t, *each.position.tolist(), *yaw_pitch_roll(quaternion(each.rotation)))
                for each in tracker.feed(part)
                if each.measured
            ]
    seconds = tracker.fed / RATE
    if not tracker.fed:
        raise BadInputError(f"{path} has a header, but no samples.")
    if not found:
        warn(f"No head is heard in {path}. Check the signal, the channels' order and {rig}.")
    elif (lost := seconds - found[0][0] - len(found) * HOP / RATE) > 0.1:
        warn(f"The head was lost for {lost:.1f} of {seconds:.1f} s, which have no rows.")
    if tracker.lock and abs(delay := tracker.lock.kalman.delay) > NOTABLE_DELAY:
        warn(f"The sound is {1000 * delay:.2f} ms behind the signal, which was allowed for.")
    if first_reading > seconds:
        warn(
            f"{gyro} begins after the sound ends, and was not used. Count t from the first sample."
        )
    elif tracker.gyro_doubted:
        warn(f"{gyro} disagrees with the sound, and was set aside. Check its axes, unit and times.")
    return found
