"""The process of one test: the runtime, the app by its command line, and a scenario between frames.

It works in the folder that `launcher.py` has prepared, and leaves a report there.
"""

import ast
import faulthandler
import inspect
import pickle
import sys
import time
import traceback
from pathlib import Path
from types import ModuleType, SimpleNamespace

from hardware.openxr.library import leave_out_python_layers
from tests.xr_runtime.scenario import Scenario

BAKING_REST = 0.25  # s a frame, which leaves the cores to the bake


def load(path, name):
    """A function of a test file, with pytest's telling assertions."""
    source = Path(path).read_bytes()
    tree = ast.parse(source, path)
    if not hasattr(sys, "frozen"):  # A bundle has no pytest.
        from _pytest.assertion.rewrite import rewrite_asserts

        rewrite_asserts(tree, source, path)
    module = sys.modules["scenarios"] = ModuleType("scenarios")
    module.__file__ = path
    exec(compile(tree, path, "exec"), vars(module))
    return getattr(module, name)


class Child:
    def __init__(self, order):
        leave_out_python_layers()
        from tests.xr_runtime.runtime import Runtime

        self.order, self.headset = order, order.headset
        self.vr = Scenario(self.headset, Runtime(self.headset, order.shim, self.report))
        self.value = self.failure = None
        self.finished = order.scenario is None

    def report(self):
        news = (self.headset, self.value, self.failure, self.finished)
        Path(self.order.report).write_bytes(pickle.dumps(news))

    def run(self):
        order, steps = self.order, None
        try:
            if order.scenario:
                path, name, arguments, keywords = order.scenario
                steps = load(path, name)(self.vr, *arguments, **keywords)
            if order.scenario and not inspect.isgenerator(steps):
                self.value, self.finished = steps, True
                return 0
            return self._run_app(steps)
        except Exception:
            self.failure = self.failure or traceback.format_exc()
            return 1
        finally:
            self.vr.runtime.check_all_destroyed()
            self.report()

    def _run_app(self, steps):
        from app import cli, clock, loop

        headset, frame = self.headset, loop.FrameLoop.frame
        if headset.clock == "driven":
            clock.time = SimpleNamespace(perf_counter=headset.now, sleep=time.sleep)

        def scripted_frame(frame_loop):
            self.vr.loop = frame_loop
            if headset.clock == "driven" and frame_loop.shell.baking:
                time.sleep(BAKING_REST)
            headset.driven_seconds += 1 / headset.rate
            frame(frame_loop)
            if steps and not self._step(steps):
                frame_loop.shell.running = False

        loop.FrameLoop.frame = scripted_frame
        return cli.run(self.order.arguments)

    def _step(self, steps):
        """Whether the app should go on."""
        try:
            next(steps)
        except StopIteration as end:
            self.value, self.finished = end.value, True
        except BaseException:  # pytest's own failures are not Exceptions
            self.failure = traceback.format_exc()
        else:
            if not self.headset.violations:
                return True
        self.report()
        return False


if __name__ == "__main__":
    faulthandler.enable()
    sys.exit(Child(pickle.loads(Path(sys.argv[1]).read_bytes())).run())
