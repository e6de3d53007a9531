"""What the display and the source share: the session, kept up for as long as the headset is worn.

The display drives it, a frame at a time, and sources decode its newest reading. Nothing is
imported or touched until a headset is looked for.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hardware.openxr.fault import RuntimeCallError
from hardware.openxr.finder import Finder
from hardware.openxr.reading import Reading
from hardware.openxr.room import Room
from input.errors import MissingDeviceError
from input.source import Clock, Haptic, SourceContext

if TYPE_CHECKING:
    from hardware.openxr.context import Context
    from hardware.openxr.session import Session

RECONNECT_SECONDS = 1.0
NO_HANDS = (
    "This runtime offers no hand tracking, so use the controllers. Over Quest Link, hands need "
    "Meta's runtime with its Developer Runtime Features on."
)

_OTHER_GPU = (
    "If the headset is on another GPU, run Gambol on that one: Graphics settings on Windows, "
    "DRI_PRIME=1 or prime-run on Linux."
)


class Connection:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.finder, self.room = Finder(), Room()
        self.session: Session | None = None
        self.trouble: str | None = None  # why a worn headset has no session
        self.reading: Reading | None = None
        self._context: Context | None = None
        self._scale = 1.0
        self._interrupted = False

    @property
    def worn(self) -> bool:
        return self._context is not None

    def open(self, context: "Context", scale: float) -> None:
        """Raises MissingDeviceError. `scale` is the share of the recommended size to draw at."""
        runtime, session = self.finder.find(), None
        from hardware.openxr.session import Session

        if self.reading:  # An earlier session's origin means nothing in this one.
            self.room.reset()
        try:
            session = Session(runtime, context, self.room)
            session.stereo.resize(scale)
        except MissingDeviceError as error:
            if session:
                session.close(lost=True)
            self.finder.release()
            if not isinstance(error, RuntimeCallError):
                raise
            raise MissingDeviceError(
                f"{runtime.name} cannot show what Gambol draws on {context.renderer} ({error}).\n"
                + _OTHER_GPU
            ) from error
        self.session, self._context, self._scale, self.trouble = session, context, scale, None

    def begin_frame(self, scale: float) -> bool:
        """Take a reading, or try to reconnect. True if it has waited until the frame is due."""
        if self.session is None:
            self._reconnect(scale)
        last = self.reading
        self._guarded(lambda session: self._begin(session, scale))
        if self.reading is not last:
            return True
        self.reading = Reading(self._clock.now(), recentred=self.room.recentred)
        return False

    def end_frame(self, textures: Sequence[int]) -> None:
        self._guarded(lambda session: session.end_frame(textures))

    def vibrate(self, haptic: Haptic) -> None:
        if self.session and self.session.attended:
            self._guarded(lambda session: session.controllers.vibrate(haptic))

    def interrupted(self) -> bool:
        """Whether the focus, the wearer or the runtime has gone since this was last asked."""
        interrupted, self._interrupted = self._interrupted, False
        return interrupted

    def shut(self) -> None:
        """End the session. It can be opened again."""
        if self.session:
            self.session.close(lost=False)
            self.finder.release(failed=False)
        self.session = self._context = self.trouble = None
        self.reading = Reading(self._clock.now(), recentred=self.room.recentred)

    def _begin(self, session: "Session", scale: float) -> None:
        interruptions = session.interruptions
        session.poll_events()
        self._interrupted |= session.interruptions != interruptions
        if scale != self._scale:
            self._scale = scale
            session.stereo.resize(scale)
        if session.running:
            session.begin_frame()
            self.reading = Reading(self._clock.now(), *session.track(), self.room.recentred)

    def _guarded(self, act: Callable[["Session"], None]) -> None:
        if self.session is None:
            return
        try:
            act(self.session)
        except RuntimeCallError as error:
            self.session.close(lost=True)
            self.session, self._interrupted = None, True
            self.finder.release()
            self.trouble = (
                f"The headset was lost ({error}).\n"
                "Check its cable or link, and its runtime. Gambol will reconnect by itself."
            )

    def _reconnect(self, scale: float) -> None:
        if self._context and self.finder.found and not self.finder.busy:
            try:
                self.open(self._context, scale)
            except MissingDeviceError as error:
                self.trouble = str(error)
        else:
            self.finder.keep_looking(RECONNECT_SECONDS)


def connection_of(context: SourceContext) -> Connection:
    if "openxr" not in context.shared:
        context.shared["openxr"] = Connection(context.clock)
    connection: Connection = context.shared["openxr"]
    return connection
