import threading
import time

import pytest

from app.clock import AppClock
from hardware.worker import Worker


def collected(worker, count):
    results, deadline = [], time.monotonic() + 20
    while len(results) < count and time.monotonic() < deadline:
        results += worker.results()
        time.sleep(0.002)
    return results


@pytest.fixture
def worker():
    clock = AppClock()
    clock.go_live()
    worker = Worker(clock, 0.05)
    worker.start()
    yield worker
    worker.stop()
    assert "worker" not in [each.name for each in threading.enumerate()]


def test_on_the_simulated_clock_a_job_runs_inline_and_its_result_comes_late():
    clock = AppClock()
    worker = Worker(clock, 0.05)
    worker.start()
    worker.submit(threading.current_thread)
    clock.ticks = 4
    assert worker.results() == []
    clock.ticks = 5
    assert worker.results() == [threading.current_thread()]


def test_a_slow_job_blocks_nobody_and_only_the_newest_follows_it(worker):
    begun, release = threading.Event(), threading.Event()
    worker.submit(lambda: begun.set() or release.wait(20))
    assert begun.wait(20)
    for number in range(5):
        worker.submit(lambda number=number: number)
    assert worker.results() == []
    release.set()
    assert collected(worker, 2) == [True, 4]


def test_a_jobs_error_reaches_the_frame_thread_and_work_goes_on(worker):
    worker.submit(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        collected(worker, 1)
    worker.submit(lambda: "well")
    assert collected(worker, 1) == ["well"]
