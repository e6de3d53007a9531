"""A recording gives the same game in another process, whose sets are in another order."""

import os
import subprocess
import sys

from app import launch
from app.choice import Choice
from app.shell import Run
from assets.files import ROOT
from games.game import state_hash
from games.mcquake.rules import MODES
from tests.assets.bsp.mapmaker import everything, pack, yard

# Each for long enough that its ghosts, rivals or targets are out, in seconds.
STRETCHES = [
    (Choice("haunted-house", seed=3, autoplay=True), 20),
    (Choice("pamcan", seed=3, autoplay=True), 18),
    (Choice("boxing", seed=1, autoplay=True), 9),
    *((Choice("mcquake", seed=2, mode=mode, autoplay=True), 12) for mode in MODES),
]
REPLAY = """
import pathlib, sys
from app import launch, shell
run = shell.Run("none", one_game=True)
for name in sys.argv[1:]:
    print(launch.replay(run, pathlib.Path(name)).report()["state_hash"])
"""


def test_recordings_replay_to_the_same_state_in_another_process(tmp_path):
    maps, hashes = tmp_path / "yard.pk3", {}
    pack(maps, {"maps/a.bsp": yard().data(), "maps/b.bsp": everything().data()})
    roam = Choice("mcquake", seed=1, map_file=f"{maps}:b", autoplay=True)
    for index, (choice, seconds) in enumerate([*STRETCHES, (roam, 6)]):
        run = Run("none", one_game=True, game_seconds=seconds, record=tmp_path / f"{index}.mcap")
        rules = launch.play(run, choice).rules
        assert rules.score > 0 or rules.avatar.distance > 20, choice
        hashes[run.record] = state_hash(rules)
    other_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    replayed = subprocess.check_output(
        [sys.executable, "-c", REPLAY, *hashes],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": other_seed},
        text=True,
    )
    assert replayed.split() == list(hashes.values())
