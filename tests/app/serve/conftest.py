from contextlib import ExitStack, closing

import pytest

from hardware.table import open_sources, sources
from tests.app.serve.serving import Client, Device, Process, Running, live_context


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def station(stack):
    return lambda *arguments, **options: stack.enter_context(
        closing(Running(*arguments, **options))
    )


@pytest.fixture
def client(stack):
    return lambda *arguments: stack.enter_context(closing(Client(*arguments)))


@pytest.fixture
def process(stack):
    return lambda *arguments, **options: stack.enter_context(
        closing(Process(*arguments, **options))
    )


@pytest.fixture
def device(monkeypatch):
    """Makes an input by that name."""

    def device(name, *provides):
        made = Device(*provides)
        monkeypatch.setitem(sources(), name, lambda argument, context: made)
        return made

    return device


@pytest.fixture
def started(stack):
    """Opens and starts `--input`."""

    def started(text, context=None):
        source = open_sources(text, context or live_context())
        stack.callback(source.stop)
        source.start()
        return source

    return started
