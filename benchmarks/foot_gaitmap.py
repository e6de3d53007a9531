"""Runs gaitmap's smoother. Its pins clash with ours, so `foot` starts this in another Python.

Standard input is an array of t, rates and accelerations. Standard output is one of positions.
"""

import io
import sys

import numpy as np
import pandas
from gaitmap.trajectory_reconstruction import RtsKalman
from gaitmap.utils.rotations import get_gravity_rotation

AT_REST = 100  # samples


def main() -> None:
    """With its defaults, which also assume a level floor. It needs evenly spaced samples."""
    rows = np.load(io.BytesIO(sys.stdin.buffer.read()))
    times, first = np.unique(rows[:, 0], return_index=True)
    steps = np.diff(times)
    count = round(float(np.sum(np.round(steps / np.median(steps)))))
    even = np.linspace(times[0], times[-1], count + 1)
    values = np.transpose([np.interp(even, times, column) for column in rows[first, 1:].T])
    values[:, :3] = np.degrees(values[:, :3])
    data = pandas.DataFrame(values, columns=[f"{a}_{b}" for a in ("gyr", "acc") for b in "xyz"])
    smoother = RtsKalman(initial_orientation=get_gravity_rotation(values[:AT_REST, 3:].mean(0)))
    path = smoother.estimate(data, sampling_rate_hz=1 / (even[1] - even[0])).position_.to_numpy()
    out = io.BytesIO()
    np.save(out, np.transpose([np.interp(rows[:, 0], even, axis) for axis in path[1:].T]))
    sys.stdout.buffer.write(out.getvalue())


if __name__ == "__main__":
    main()
