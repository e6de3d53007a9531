"""The failure of a level file that a user gave."""


class BadMapError(Exception):
    """Its text names the cause and the remedy. The program exits with status 2."""
