from app.clock import AppClock
from app.settings import Settings
from hardware.table import open_sources
from input.source import Haptic, SourceContext


def play_from_afar(vr):
    yield from vr.until(lambda: type(vr.screen).__name__ == "Serving")
    clock = AppClock()
    clock.go_live()
    source = open_sources(f"remote:{vr.screen.address}", SourceContext(clock, Settings()))
    source.start()
    vr.left.set(thumbstick=(0, 1))
    while not any(body.stick("move")[1] > 0.9 and body.seen("head") for body in source.poll()):
        yield from vr.frames(1)
    while not vr.headset.haptics:
        source.send(Haptic(1.0, 0.1, "left"))
        yield from vr.frames(1)
    source.stop()
    return True


def test_a_served_headset_gives_its_sticks_and_takes_haptics(headset):
    assert headset(play_from_afar, "serve", "--input", "openxr", "--port", "0").value
