"""A disk with no room left."""

from contextlib import contextmanager

import pytest


@contextmanager
def full_disk():
    """The system refuses each byte written to a file, by this process or one that it starts."""
    resource = pytest.importorskip("resource", reason="A full disk is made by a POSIX limit.")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
