"""Treadmills' controllers, written from their specifications and sharing no code with our side."""

import math
import socket
import struct
import threading


def crc(data):
    value = 0xFFFF
    for byte in data:
        value ^= byte << 8
        for _ in range(8):
            value = (value << 1 ^ 0x1021 * (value >> 15)) & 0xFFFF
    return value


def framed(text):
    return f"{text}*{crc(text.encode()):04X}\n".encode()


class Controller:
    """The far end of a Cable, as docs/treadmill.md asks it to behave."""

    def __init__(self, cable, kind="round", version=1):
        self.cable, self.kind, self.version = cable, kind, version
        self.state, self.speed, self.goal, self.rate = "safe", 0j, 0j, 1000
        self.heard, self.quiet, self._rest = [], 0.0, b""

    def listen(self):
        *lines, self._rest = (self._rest + self.cable.received()).split(b"\n")
        for line in filter(None, lines):
            text = line.decode().partition("*")[0]
            assert framed(text) == line + b"\n"
            self.heard.append(text)
            name, *numbers = text.split()
            if text == "ARM 1" and self.state == "safe" and not self.speed:
                self.state, self.quiet = "armed", 0.0
            elif name == "RUN" and self.state == "armed":
                right, forward, self.rate = map(int, numbers)
                self.goal, self.quiet = complex(right, forward), 0.0
            elif name == "STOP" and self.state == "armed":
                self.state = "safe"
        return self.heard

    def live(self, dt):
        self.quiet += dt
        if self.state == "armed" and self.quiet > 0.25:
            self.state = "safe"
        self.goal *= self.state == "armed"
        gap = self.goal - self.speed
        self.speed = (
            self.goal
            if abs(gap) <= self.rate * dt
            else self.speed + gap / abs(gap) * self.rate * dt
        )

    def report(self):
        right, forward = round(self.speed.real), round(self.speed.imag)
        self.cable.send(framed(f"BELT {self.version} {self.kind} {self.state} {right} {forward}"))


class BertecStandIn:
    """Serves one client on this machine's loopback. Its belts take each speed at once."""

    def __init__(self, incline=250):
        self._server = socket.create_server(("127.0.0.1", 0))
        self.address = self._server.getsockname()
        self.incline, self.orders, self.speed = incline, [], math.nan
        self.talking, self.open, self.left = True, True, False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        self.open = False
        self._thread.join()
        self._server.close()

    def _serve(self):
        self._server.settimeout(0.01)
        while self.open:
            try:
                client, _ = self._server.accept()
            except TimeoutError:
                continue
            with client:
                self._converse(client)
            self.left = True
            return

    def _converse(self, client):
        client.settimeout(0.01)
        data, speed = b"", 0
        while self.open:
            if self.talking:
                feedback = struct.pack(">B5h21x", 0, speed, speed, 0, 0, self.incline)
                client.sendall(feedback[:7])  # TCP keeps no frames.
                client.sendall(feedback[7:])
            try:
                more = client.recv(4096)
            except TimeoutError:
                continue
            if not more:
                return
            data += more
            while len(data) >= 64:
                order, data = data[:64], data[64:]
                checked = all(a + b == 255 for a, b in zip(order[1:19], order[19:37], strict=True))
                if checked and order[0] == 0 and not any(order[37:]):
                    self.orders.append(struct.unpack(">9h", order[1:19]))
                    self.speed = speed = self.orders[-1][0]
