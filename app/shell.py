"""What every screen shares for the length of a run: the user's files, the display and the sound."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from app.calibration.store import Calibrations
from app.choice import Choice, kinds_in
from app.clock import AppClock
from app.display.table import DISPLAYS
from app.display.view import Display, place
from app.folders import user_folders
from app.ghosts import Ghosts
from app.match import Match
from app.presence.presence import Presence
from app.scores import Scores
from app.settings import SettingsFile
from app.terminal import warn
from app.venue import Venue
from assets import panel_sounds
from assets.cache import Cache
from assets.speaker import Speaker
from assets.wording import Messages
from hardware.keyboard.script import KeyScript
from input.command import TICK, TICK_RATE
from input.errors import MissingDeviceError
from input.pose import FORWARD, Pose, rotated
from input.source import SourceContext

if TYPE_CHECKING:
    from app.screens.screen import Screen

SETTLE_SECONDS = 1.0  # that a run goes on for after the last scripted key

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Run:
    """How the command line asked for the app to be run."""

    display: str = "window"
    size: tuple[int, int] | None = None
    quality: str | None = None  # overrides the setting, and is not saved
    fps: float = TICK_RATE
    script: KeyScript | None = None
    seconds: float | None = None  # of the whole run
    game_seconds: float | None = None
    screenshot: Path | None = None
    record: Path | None = None  # the first game
    room: tuple[float, float] | None = None  # m; overrides the setting, and is not saved
    one_game: bool = False  # end at the first outcome
    timed: bool = False  # wait for each frame's pixels
    kiosk: bool = False  # no setting is saved, and no panel ends the run by waiting


class Shell:
    def __init__(self, run: Run, choice: Choice) -> None:
        self.run = run
        self.choice = choice  # the last, which the menu opens on
        self.notices: deque[str] = deque(maxlen=4)  # yet to be shown
        folders = user_folders()
        self._settings_file = SettingsFile(folders.settings / "settings.toml", self.notify)
        self.settings = self._settings_file.settings
        self.say = Messages(self.settings.language)
        self.scores = Scores(folders.data / "scores.sqlite", self.notify)
        self.ghosts = Ghosts(folders.data / "ghosts", self.notify)
        self.calibrations = Calibrations(folders.data / "calibrations", self.notify)
        self.cache = Cache(folders.cache)
        self.venue = Venue(self)
        self.clock = AppClock(run.fps)
        self.inputs = SourceContext(self.clock, self.settings)
        self.display = Display()
        self.presence = Presence(self.display, self.settings, self._save_settings)
        self.speaker = Speaker(audible=False)
        self.sounds = self.speaker.load({})
        self.quality = run.quality
        self.ticks = 0  # leaving out those spent loading
        self.match: Match | None = None  # the last
        self.running = True
        self.next_screen: Callable[[], Screen] | None = None
        self._worker = ThreadPoolExecutor(1, "baker")
        self._last_job: Future[Any] | None = None

    def open_display(self) -> None:
        """Apart from the rest, so that bad arguments are refused before a window opens."""
        self.display = DISPLAYS[self.run.display](self.run.size, self.inputs)
        self.presence = Presence(self.display, self.settings, self._save_settings)
        if self.display.live:
            self.clock.go_live()
            self.speaker = Speaker(audible=True)
            self.sounds = self.speaker.load(panel_sounds.compose())
        self._apply_settings()

    @property
    def in_headset(self) -> bool:
        """Now, or as soon as the display opens."""
        return self.display.worn or (self.run.display == "xr" and not self.display.draws)

    @property
    def script_over(self) -> bool:
        script = self.run.script
        return script is None or self.ticks * TICK >= script.seconds + SETTLE_SECONDS

    @property
    def unattended(self) -> bool:
        """Whether no key can come any more, so that waiting for one would be for ever."""
        return self.clock.simulated and self.script_over and not self.run.kiosk

    @property
    def baking(self) -> bool:
        if self._last_job and self._last_job.done():
            self._last_job = None  # so that what it made can be freed
        return self._last_job is not None

    def notify(self, text: str) -> None:
        """Tell the player, on the screen and on the terminal."""
        warn(text)
        self.notices.append(text)

    def settings_changed(self) -> None:
        self._apply_settings()
        self._save_settings()

    def context_for(self, source: str) -> SourceContext:
        """With the calibration of the inputs in `A[,B]`."""
        return replace(self.inputs, calibration=self.calibrations.of(kinds_in(source)))

    def wear(self) -> bool:
        """Move into the headset, or say why not."""
        try:
            if not self.display.worn:
                self.display.wear()
        except MissingDeviceError as error:
            self.notify(" ".join(str(error).split()))
        return self.display.worn

    def look_from(self, pose: Pose, room_yaw: float | None = None) -> None:
        self.display.room_yaw = room_yaw
        place(self.display.camera, pose)
        self.presence.look_from(pose)
        forward, up = (rotated(axis, pose.orientation) for axis in (FORWARD, (0.0, 0.0, 1.0)))
        self.speaker.listen(pose.position, forward, up)

    def in_background(self, job: Callable[[], _Result]) -> Future[_Result]:
        """On the simulated clock the job is done at once, so that no result depends on load."""
        self._last_job = future = self._worker.submit(job)
        if self.clock.simulated:
            future.exception()
        return future

    def close(self) -> None:
        self.speaker.close()
        self.display.close()
        self.scores.close()
        self._worker.shutdown(cancel_futures=True)

    def _save_settings(self) -> None:
        if not self.run.kiosk:
            self._settings_file.save()

    def _apply_settings(self) -> None:
        settings = self.settings
        self.say.speak(settings.language)
        quality = self.quality or settings.quality
        self.display.configure(settings.field_of_view, quality, settings.full_screen)
        self.speaker.set_volume(settings.volume, settings.music_volume)
