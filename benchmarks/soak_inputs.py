"""One whole visit by each simulated input, from the attract loop to the initials and back."""

from collections.abc import Iterator

from app.display.view import DisplayEvent
from app.kiosk.config import Config
from app.kiosk.guest import Guest
from app.kiosk.news import Ending, GameEnded, News, VisitEnded
from app.kiosk.start import opened
from app.shell import Run
from benchmarks.report import Figure

INPUTS = (
    "gamepad",
    "sim-kinect",
    "sim-kinect:no-marker",
    "sim-kinect:6",
    "sim-webcam",
    "sim-psd",
    "sim-acoustic",
    "sim-hands",
    "sim-imu",
    "sim-imu:feet",
    "sim-imu,sim-kinect",
)
VISIT_SECONDS, PATIENCE = 60, 300  # s; the game is ended by the timer
INITIALS = "AZ"  # from opposite corners of the page


def visit(source: str) -> tuple[bool, float]:
    """Whether it ended as it should, with a signed score and no key pressed, and its length."""
    config = Config(games=("pamcan",), input=source, seed=1, visit_seconds=VISIT_SECONDS)
    with opened(Run("none", fps=30, seconds=PATIENCE), config, autoplay=True) as loop:
        kiosk, heard, keys = loop.kiosk, list[News](), list[DisplayEvent]()
        kiosk.listeners.append(heard.append)

        def note(event: DisplayEvent) -> bool:
            keys.append(event)
            return False

        kiosk.interceptors.append(note)
        kiosk.clear_scores()
        Guest(loop).visit(0, None, INITIALS)
        best = kiosk.board.best(kiosk.today, "pamcan", kiosk.offers[0].mode_name)
        scores = [(each.score, INITIALS) for each in heard if isinstance(each, GameEnded)]
        endings = [each.ending for each in heard if isinstance(each, VisitEnded)]
        signed = [(each.score, each.initials) for each in best] == scores != []
        return signed and endings == [Ending.TIME_UP] and not keys, loop.shell.clock.now()


def run() -> Iterator[Figure]:
    for source in INPUTS:
        whole, seconds = visit(source)
        yield Figure(f"Visits by {source} that failed, of one of {seconds:.0f} s", not whole, "", 0)
