"""An input for a copy of the bundle: `--input "python:-m MODULE ARGUMENTS"` runs that in it."""

import os
import runpy
import sys
from importlib.machinery import SourceFileLoader

from input.errors import BadInputError


def run(argument, context):
    if not argument:
        raise BadInputError("It needs a module.")
    _, module, *sys.argv[1:] = argument.split()
    sys.path.append(os.environ["GAMBOL_CHECKOUT"])  # for `tests`; what is frozen comes first
    # A bundle would compile the tests without their assertions.
    sys.dont_write_bytecode, sys.pycache_prefix = True, "nowhere"
    SourceFileLoader.source_to_code = lambda _, text, path, *__, **___: compile(
        text, path, "exec", optimize=0
    )
    try:
        runpy.run_module(module, run_name="__main__")
    except Exception:
        sys.excepthook(*sys.exc_info())
        sys.exit(1)
    sys.exit(0)


def square(number):
    return number * number
