import json
import os
import signal
from contextlib import closing

import pytest

from app import launch
from app.choice import Choice
from app.display.view import FocusLost
from app.loop import FrameLoop
from app.panels import countdown
from app.panels.countdown import Countdown
from app.panels.dialog import Dialog
from app.serve import start
from app.shell import Run, Shell
from input.desk import KeyEvent
from input.errors import BadInputError
from input.source import Health
from tests.app.serve.serving import ROOT, until

REACH = f"file:{ROOT / 'examples' / 'reach.csv'}"


def test_killing_the_server_pauses_the_game_and_restarting_it_resumes(process, stack, monkeypatch):
    monkeypatch.setattr(countdown, "SECONDS", 0.3)
    server = process("--input", REACH)
    shell = stack.enter_context(
        closing(Shell(Run("none"), Choice(input=f"remote:{server.address}", seed=1)))
    )
    match = launch.start(shell)
    loop = FrameLoop(shell)
    stack.callback(lambda: loop.screen.close())

    def run_until(condition):
        until(lambda: loop.frame() or condition())

    run_until(lambda: match.report()["distance_m"] > 0.2)
    server.close()
    run_until(lambda: not loop.screen.playing)
    paused_at, source = match.seconds, loop.screen.pilot.source
    assert "No server answers" in source.status().message
    retried = shell.clock.now() + 1.1
    run_until(lambda: shell.clock.now() > retried)
    server = process("--input", REACH, port=server.port)
    run_until(lambda: isinstance(loop.screen.panel, Countdown))
    assert match.seconds == paused_at
    run_until(lambda: match.seconds > paused_at + 0.2)

    for event in (KeyEvent("escape", True), FocusLost()):
        loop.screen.open(Countdown(shell, loop.screen.resume, loop.screen.pause))
        loop.screen.handle(event)
        assert isinstance(loop.screen.panel, Dialog)

    if os.name == "posix":  # A server that hangs is as one that has gone, and a pause is kept.
        server.process.send_signal(signal.SIGSTOP)
        run_until(lambda: source.status().health is Health.FAILED and loop.frame() is None)
        server.process.send_signal(signal.SIGCONT)
        run_until(lambda: source.status().health is Health.READY and loop.frame() is None)
        assert loop.screen.panel and not isinstance(loop.screen.panel, Countdown)


def test_the_bot_plays_through_a_rig_that_is_served_with_tls(gambol, process):
    invitation = gambol.json("serve", "--set-up")["invitation"]
    server = process("--input", "sim-kinect:no-marker", "--tls")
    remote = f"remote:{server.address}+{invitation}"
    play = ("play", "maze", "--input", remote, "--display", "none", "--seed", 1, "--seconds", 4)
    result = gambol(*play, "--autoplay", "--json")
    assert json.loads(result.stdout)["distance_m"] > 0.5 and not result.stderr
    assert server.facts["tls"] and "performer" in server.facts["provides"]
    if os.name == "posix":
        server.process.terminate()
        assert "Traceback" not in server.process.communicate()[1]
        assert server.process.returncode == 0


def test_the_keyboard_is_served_through_a_display(gambol, process, started):
    keys = gambol.keys((0, "w", 1), (600, "w", 0))
    server = process("--input", "keyboard", "--display", "none", "--keys", keys)
    source = started(f"remote:{server.address}")
    until(lambda: any(body.stick("move") == (0, 1) for body in source.poll()))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"host": "0.0.0.0"}, "gambol serve --set-up"),
        ({"host": "::"}, "gambol serve --set-up"),
        ({"tls": True}, "gambol serve --set-up"),
        ({"host": "kitchen"}, "IP addresses"),
        ({"port": 70000}, "--port"),
        ({"room": "1x1"}, "--room"),
    ],
)
def test_a_bad_order_is_refused_before_anything_listens(changes, cause, monkeypatch):
    monkeypatch.setattr(start, "Station", None)
    usual = {"host": "127.0.0.1", "port": 0, "tls": False, "room": None, "seconds": 0.1}
    with pytest.raises(BadInputError, match=cause):
        start.serve(start.Order("", once=False, as_json=False, **usual | changes))
