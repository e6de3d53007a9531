import math
import textwrap
from types import SimpleNamespace

import pytest

from hardware.combined import Combined
from hardware.table import open_sources
from input.body import Body, Part, Tracking, finite
from input.source import Capability, Health

HEAD = "t,head_x,head_y,head_z,head_state\n"


def play(sources, context, ticks):
    samples = []
    sources.start()
    for _ in range(ticks):
        samples += sources.poll()
        context.clock.ticks += 1
    return samples


def test_a_file_plays_in_time_from_wherever_its_clock_began(tmp_path, context):
    path = tmp_path / "Smith, J.csv"
    path.write_text(HEAD + "".join(f"{1700000000 + n / 4},{n},0,1,2\n" for n in range(8)))
    source = open_sources(f"file:{path}", context)
    assert [body.t for body in play(source, context, 80)] == [0, 0.25, 0.5, 0.75]
    assert source.status().health is Health.READY
    context.clock.ticks += 90
    assert len(source.poll()) == 4
    assert source.status().health is Health.ENDED


def test_the_first_tracked_part_wins(tmp_path, context):
    (tmp_path / "a.csv").write_text(HEAD + "0,1,0,1,2\n0.1,1,0,1,1\n0.2,1,0,1,2\n")
    (tmp_path / "b.csv").write_text(HEAD + "".join(f"{t},2,0,1,2\n" for t in (0, 0.15, 0.25, 0.9)))
    both = open_sources(f"file:{tmp_path}/a.csv,file:{tmp_path}/b.csv", context)
    heads = [body.parts["head"].position[0] for body in play(both, context, 90)]
    assert heads == [1, 1, 2, 2, 1, 1, 2]  # At the end A has long been silent.


def test_combined_sources_pool_what_they_provide(tmp_path, context):
    (tmp_path / "a.csv").write_text(HEAD + "0,1,0,1,2\n")
    both = open_sources(f"keyboard,file:{tmp_path}/a.csv", context)
    assert both.provides == {Capability.STICKS, Capability.BUTTONS, Capability.HEAD}
    assert play(both, context, 1)[-1].parts["head"].state is Tracking.TRACKED


def test_nan_is_lost_tracking():
    body = finite(Body(0, {"head": Part(0, (math.nan, 0, 0))}, sticks={"move": (math.inf, 0)}))
    assert body.seen("head") is None
    assert body.stick("move") == (0, 0)


def test_a_source_that_hands_over_rubbish_fails_and_raises_nothing(context):
    rubbish = SimpleNamespace(provides=(), live=False, poll=lambda: [{"head": (0, 0, 1)}])
    source = Combined({"rubbish": rubbish}, context.settings)
    assert source.poll() == []
    assert "The input rubbish failed: 'dict' object" in source.status().message


@pytest.fixture
def plug_in(tmp_path):
    """A package that adds a joystick, whose argument says when it breaks and is mended."""
    info = tmp_path / "site" / "lever-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: lever\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[gambol.sources]\nlever = lever:Lever\nbroken = gone:Source\n"
    )
    source = """
        from input.body import Body
        from input.source import Capability, Status

        class Lever:
            provides, live = {Capability.STICKS}, False

            def __init__(self, argument, context):
                self.clock = context.clock
                self.fails, self.mends = map(float, argument.split("-"))

            def start(self): pass
            def stop(self): pass
            def send(self, output): pass
            def status(self): return Status()

            def poll(self):
                if self.fails < self.clock.now() < self.mends:
                    raise OSError("the cable is out")
                return [Body(self.clock.now(), sticks={"move": (0, 1)})]
    """
    (info.parent / "lever.py").write_text(textwrap.dedent(source))
    return {"PYTHONPATH": str(info.parent)}


def test_a_plug_in_that_fails_pauses_the_game_and_reconnects(gambol, plug_in):
    result = gambol(
        "play",
        "maze",
        "--input",
        "lever:1-1.5",
        "--display",
        "none",
        "--seconds",
        2,
        "--json",
        env=plug_in,
    )
    steady = gambol.json(
        "play", "maze", "--input", "lever:9-9", "--display", "none", "--seconds", 2, env=plug_in
    )
    assert "the cable is out" in result.stderr
    assert steady["distance_m"] > 5
    assert (
        f'"distance_m": {steady["distance_m"]}' in result.stdout
    )  # No game time passed meanwhile.


def test_the_keyboard_is_offered_when_an_input_stays_dead(gambol, plug_in):
    keys = gambol.keys((1, "enter"), (1.2, "w", 1), (3, "w", 0))
    arguments = ("play", "maze", "--input", "lever:0.1-99", "--display", "none", "--keys", keys)
    assert gambol.json(*arguments, env=plug_in)["distance_m"] > 4


def test_a_broken_plug_in_is_named_and_harms_nothing_else(gambol, plug_in):
    assert (
        "broken"
        in gambol(
            "play", "maze", "--input", "broken", "--display", "none", status=3, env=plug_in
        ).stderr
    )
    gambol("--display", "none", env=plug_in)
