"""Sensors as their manuals describe them, at the far end of a pseudo-terminal."""

import math
import struct

from hardware.imu.xsens import frame

STILL = ((0.0, 0.0, 0.0), (0.0, 0.0, 9.81))


class Device:
    """`motion` gives the rate and acceleration at a time. At the wrong baud, all is noise."""

    baud, rate, streaming = 115_200, 100, True

    def __init__(self, **changes):
        self.heard, self.count = b"", 0
        self.motion = lambda t: STILL
        self._due, self._replies = 0.0, b""
        vars(self).update(changes)

    def said(self, now, baud):
        data, self._replies = self._replies, b""
        self._due = max(self._due, now - 0.1)
        while self._due <= now:
            self.count += 1
            data += self.packet(*self.motion(self._due)) if self.streaming else b""
            self._due += 1 / self.rate
        return data if baud == self.baud else b"\xfa\x80\x55\x00" * (len(data) // 4)

    def hear(self, data, baud):
        self.heard += data
        if baud == self.baud:
            self.obey(data)

    def obey(self, data):
        pass


class Babbler(Device):
    def packet(self, gyro, accel):
        return b"$GPGGA,123519,4807.038,N*47\r\n"


class WitMotion(Device):
    baud, rate, unlocked, fixed = 9600, 10, False, ()

    def packet(self, gyro, accel):
        frames = b""
        for kind, values, full in ((0x51, accel, 16 * 9.80665), (0x52, gyro, math.radians(2000))):
            counts = (max(-32768, min(32767, round(each / full * 32768))) for each in values)
            body = struct.pack("<BB4h", 0x55, kind, *counts, 2500)
            frames += body + bytes([sum(body) % 256])
        return frames

    def obey(self, data):
        start, register, value = struct.unpack("<HBH", data)
        assert start == 0xAAFF and register != 0, "Nothing may be saved in the sensor."
        if self.unlocked and register not in self.fixed:
            self.baud = {6: 115_200}[value] if register == 4 else self.baud
            self.rate = {9: 100}[value] if register == 3 else self.rate
        self.unlocked = (register, value) == (0x69, 0xB588)


class _Xsens(Device):
    serial, stored = 0x03700123, 0  # times that its settings were written

    def obey(self, data):
        assert data[0] == 0xFA and sum(data[1:]) % 256 == 0
        bus, mid, body = data[1], data[2], data[4:-1]
        if mid in (0x30, 0x10):
            self.streaming, reply = mid == 0x10, b""
        elif self.streaming:
            reply = None
        else:
            reply = self.serial.to_bytes(4) if mid == 0 else self.configure(bus, mid, body)
        self._replies += frame(0x42, b"\x04") if reply is None else frame(mid + 1, reply, bus)


class Mti(_Xsens):
    items, compass = (0x1020, 0x1060, 0x2010), True

    def configure(self, bus, mid, body):
        items = [item for item, _ in struct.iter_unpack(">HH", body)]
        if mid != 0xC0 or (0xC020 in items and not self.compass):
            return None
        self.items, self.stored = items, self.stored + 1
        return body

    def packet(self, gyro, accel):
        values = {
            0x1020: (self.count % 2**16).to_bytes(2),
            0x1060: round(self._due * 1e4).to_bytes(4),
            0x2010: struct.pack(">4f", 1, 0, 0, 0),
            0x4020: struct.pack(">3f", *accel),
            0x8020: struct.pack(">3f", *gyro),
            0xC020: struct.pack(">3f", 0.4, 0, -0.9),
        }
        tagged = (struct.pack(">HB", item, len(values[item])) + values[item] for item in self.items)
        return frame(0x36, b"".join(tagged))


class Mtx(_Xsens):
    """Alone, or with `sensors` an Xbus Master. Each starts by sending only a quaternion."""

    sensors = 0

    def __init__(self, **changes):
        super().__init__(**changes)
        self.modes = dict.fromkeys(range(1, self.sensors + 1) if self.sensors else [0xFF], 4)
        self.counted = {}

    def configure(self, bus, mid, body):
        if mid == 0x02:
            serials = [0x00320000 + n for n in self.modes] if self.sensors else [self.serial]
            return b"".join(serial.to_bytes(4) for serial in serials)
        if mid == 0x04:
            self.rate = 115_200 / int.from_bytes(body)
        elif mid in (0xD0, 0xD2) and bus in self.modes:
            (self.modes if mid == 0xD0 else self.counted)[bus] = int.from_bytes(body)
        else:
            return None
        self.stored += 1
        return b""

    def packet(self, gyro, accel):
        counter = (self.count % 2**16).to_bytes(2)
        blocks = {2: struct.pack(">9f", *accel, *gyro, 0.4, 0, -0.9), 4: bytes(16)}
        data = (blocks[mode] + counter * self.counted.get(n, 0) for n, mode in self.modes.items())
        return frame(0x32, counter * bool(self.sensors) + b"".join(data))
