"""The input `openxr`: the head, controllers and hands of the headset that the display wears."""

from contextlib import suppress

from hardware.openxr.connection import RECONNECT_SECONDS, connection_of
from hardware.openxr.reading import PROVIDES, Decoder, Reading
from hardware.openxr.rig import PerformedHeadset
from input.body import Body
from input.errors import BadInputError, MissingDeviceError
from input.source import READY, Haptic, Health, Output, Source, SourceContext, Status

_UNATTENDED = Status(Health.WAITING, "Put the headset on, and close its own menu.")


class Headset:
    provides = PROVIDES
    live = True

    def __init__(self, context: SourceContext) -> None:
        self._connection = connection_of(context)
        self._decoder = Decoder(context.settings)
        self._decoded: Reading | None = None

    def start(self) -> None:
        """The session is the display's, so this only finds out whether there could be one."""
        finder = self._connection.finder
        if self._connection.worn or finder.found:
            return
        if finder.problem:
            finder.keep_looking(RECONNECT_SECONDS / 2)
        else:
            with suppress(MissingDeviceError):
                finder.find()

    def stop(self) -> None:
        """An instance that has a headset is kept, since the display is about to want it."""
        finder = self._connection.finder
        if finder.problem and not self._connection.worn:
            finder.close()

    def status(self) -> Status:
        connection = self._connection
        if connection.session:
            return READY if connection.session.attended else _UNATTENDED
        if problem := connection.trouble or connection.finder.problem:
            return Status(Health.FAILED, problem)
        return Status(Health.WAITING, f"{connection.finder.headset} is not in use yet.")

    def poll(self) -> list[Body]:
        reading = self._connection.reading
        if reading is None or reading is self._decoded:
            return []
        self._decoded = reading
        return [self._decoder.body(reading)]

    def send(self, output: Output) -> None:
        if isinstance(output, Haptic):
            self._connection.vibrate(output)


def open_headset(argument: str, context: SourceContext) -> Source:
    if argument:
        raise BadInputError("openxr takes no argument: Gambol uses the active OpenXR runtime.")
    return PerformedHeadset(context, context.performer) if context.performer else Headset(context)
