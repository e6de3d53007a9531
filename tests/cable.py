"""A pseudo-terminal that stands for a USB serial adapter, and can be unplugged."""

import os
import time


class Cable:
    """`name` stays the same from one plugging to the next, as a real port's does."""

    def __init__(self, link):
        self._link, self.name, self.device = link, str(link), None
        self.plug()

    def plug(self):
        import tty

        self.device, port = os.openpty()
        tty.setraw(port)
        self._link.symlink_to(os.ttyname(port))
        self._port = port

    def unplug(self):
        if self.device is not None:
            self._link.unlink()
            os.close(self._port)
            os.close(self.device)
            self.device = None

    def send(self, data):
        os.write(self.device, data)

    def received(self):
        os.set_blocking(self.device, False)
        try:
            return os.read(self.device, 1 << 16)
        except BlockingIOError:
            return b""
        finally:
            os.set_blocking(self.device, True)


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.005)
