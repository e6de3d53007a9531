import pytest

from app.clock import AppClock
from app.settings import Settings
from hardware.psd.driver import open_psd
from hardware.psd.rig import factory_calibration
from input.source import SourceContext


@pytest.fixture
def listen():
    """Starts the real driver on the real clock, calibrated for the simulated cameras."""
    started = []

    def listen(argument, clock=None):
        if not clock:
            clock = AppClock()
            clock.go_live()
        stored = {"psd": factory_calibration(0, 1.0).table()}
        started.append(open_psd(argument, SourceContext(clock, Settings(), calibration=stored)))
        started[-1].start()
        return started[-1]

    yield listen
    for source in started:
        source.stop()
