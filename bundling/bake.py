"""Bakes whatever is the same in every game, so that a bundle's first start is as quick as any."""

import os
import shutil
from contextlib import closing
from itertools import product
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from app.choice import Choice
from app.postcard import PATIENCE, Postcard
from app.screens.lobby import Lobby
from app.shell import Run, Shell
from assets import panel_sounds
from assets.cache import RECIPE, SHIPPED
from assets.files import replacing
from bundling.recipe import BUILD
from games.table import GAMES
from locomotion.smooth import SPRINT_SPEED

_HOME = BUILD / "oven"


def bake() -> list[Path]:
    """The entries of a cache that earlier builds share. It takes over its process's GAMBOL_HOME."""
    os.environ["GAMBOL_HOME"] = str(_HOME)
    with closing(Shell(Run("offscreen", (64, 36)), Choice())) as shell:
        shell.open_display()
        Lobby(shell).close()
        shell.cache.fetch("lobby-music", panel_sounds.lobby_music)
        drawn_by_lot = set()
        for game, spec in GAMES.items():
            Postcard(shell, game).develop(PATIENCE)
            for mode, level in product(spec.modes, range(1, spec.levels + 1)):
                rules, other = (
                    spec.rules(
                        Choice(game, seed=seed, level=level, mode=mode).options(SPRINT_SPEED)
                    )
                    for seed in (spec.postcard[0], spec.postcard[0] + 1)
                )
                if rules.map_hash == other.map_hash:
                    spec.bake(rules, shell.cache)
                else:
                    drawn_by_lot.add(rules.map_hash)
        entries = sorted((_HOME / "cache").glob(f"*-{shell.cache.recipe}.npz"))
    return [_squeezed(each) for each in entries if drawn_by_lot.isdisjoint(each.stem.split("-"))]


def _squeezed(entry: Path) -> Path:
    with ZipFile(entry) as stored:
        if all(member.compress_type == ZIP_DEFLATED for member in stored.infolist()):
            return entry
        arrays = {name: stored.read(name) for name in stored.namelist()}
    with replacing(entry, durable=False) as file, ZipFile(file, "w") as squeezed:
        for name, array in arrays.items():
            squeezed.writestr(name, array, ZIP_DEFLATED, compresslevel=1)
    return entry


def ship(entries: list[Path], bundle: Path) -> None:
    folder = bundle / SHIPPED
    folder.mkdir()
    for entry in entries:
        shutil.copyfile(entry, folder / entry.name)
    (folder / RECIPE).write_text(entries[0].stem.rpartition("-")[2], "ascii")
