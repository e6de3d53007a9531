"""An OpenXR call that failed."""

from input.errors import MissingDeviceError


class RuntimeCallError(MissingDeviceError):
    def __init__(self, function: str, result: str) -> None:
        super().__init__(f"{function} gave {result}")
        self.result = result  # an XrResult's name, such as ERROR_SESSION_LOST

    @property
    def lost(self) -> bool:
        """Whether the session is over, as opposed to one request having been refused."""
        return self.result in ("ERROR_INSTANCE_LOST", "ERROR_SESSION_LOST", "SESSION_LOSS_PENDING")
