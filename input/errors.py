"""The two failures that a person can mend. Their text names the cause and the remedy."""


class BadInputError(Exception):
    """An argument or a file is wrong. The program exits with status 2."""


class MissingDeviceError(Exception):
    """A device or a display is missing. The program exits with status 3."""
