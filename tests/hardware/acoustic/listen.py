"""Runs the real driver on the ALSA device `quad`, in a process of its own, and prints a report.

The device has no clock. It plays into a pipe, which is emptied only as fast as the tracker works.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path

from app.settings import Settings
from hardware.acoustic.driver import open_acoustic
from input.acoustic.signal import RATE
from input.source import Health, SourceContext

SECONDS = 2.0


class Speakers:
    simulated = False

    def __init__(self, path):
        os.mkfifo(path)
        self.pipe, self.played, self.allowed = os.open(path, os.O_RDWR), bytearray(), 0.1
        threading.Thread(target=self.drain, daemon=True).start()

    def now(self):
        return len(self.played) / 16 / RATE

    def drain(self):
        while True:
            if self.now() < self.allowed:
                self.played += os.read(self.pipe, 8192)
            time.sleep(0.002)


def main(folder):
    speakers = Speakers(folder / "out")
    source = open_acoustic(
        "hardware/acoustic/rig.toml+device=quad", SourceContext(speakers, Settings())
    )
    source.start()
    estimates = {}
    while speakers.now() < SECONDS:
        source.poll()
        if source.status().health is Health.FAILED:
            sys.exit(source.status().message)
        estimates |= {each.t: each.position.tolist() for _, each in source.hearing.estimates}
        speakers.allowed = source._tracker.fed / RATE + 0.03
        time.sleep(0.001)
    report = {
        "status": source.status().health.value,
        "overruns": source.overruns,
        "delay": source.hearing.delay,
        "estimates": sorted(estimates.items()),
    }
    speakers.allowed = float("inf")
    source.stop()
    (folder / "played").write_bytes(speakers.played[: round(SECONDS * RATE) * 16])
    print(json.dumps(report))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
