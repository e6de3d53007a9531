"""The fence that keeps a faulty source, such as a plug-in, from ending the app."""

from collections.abc import Callable

from input.body import Body, finite
from input.joints import Joints
from input.source import READY, Health, Monitored, Output, Signal, Source, Status


class Fenced:
    """Whatever the source raises becomes a failure, which stands until it is started again."""

    def __init__(self, name: str, source: Source) -> None:
        self.name, self.source = name, source
        self._fault: Status | None = None

    @property
    def failed(self) -> bool:
        return self.status().health is Health.FAILED

    def start(self) -> None:
        self._fault = None
        self.attempt(self.source.start)

    def stop(self) -> None:
        self.attempt(self.source.stop)

    def attempt(self, call: Callable[[], None]) -> None:
        try:
            call()
        except Exception as error:
            self._fail(error)

    def status(self) -> Status:
        try:
            return self._fault or self.source.status() or READY
        except Exception as error:
            return self._fail(error)

    def poll(self) -> list[Body]:
        try:
            return [] if self._fault else [*map(_checked, self.source.poll() or ())]
        except Exception as error:
            self._fail(error)
            return []

    def send(self, output: Output) -> None:
        try:
            self.source.send(output)
        except Exception as error:
            self._fail(error)

    def signal(self) -> Signal | None:
        """None if the source shows none."""
        if not isinstance(self.source, Monitored):
            return None
        try:
            return self.source.signal() or Signal()
        except Exception as error:
            self._fail(error)
            return Signal()

    def _fail(self, error: Exception) -> Status:
        self._fault = Status(Health.FAILED, f"The input {self.name} failed: {error}")
        return self._fault


def _checked(body: Body) -> Body:
    """An array of joints is finite already, and looking would make a Part of each."""
    return body if type(body.parts) is Joints and not body.sticks else finite(body)
