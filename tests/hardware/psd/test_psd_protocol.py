import struct
import zlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from hardware.psd.decoder import Decoder, currents
from hardware.psd.protocol import SYNC, Frame, Parser, Sample, encode, frame_bytes
from hardware.psd.rig import corrupted
from input.psd.stereo import Rejection

STEP = st.integers(0, 3)
SAMPLE = st.builds(Sample, st.tuples(STEP, STEP), st.tuples(*[st.integers(0, 1023)] * 8))
LIT = st.sampled_from([3, 9]).flatmap(lambda n: st.lists(SAMPLE, min_size=n, max_size=n))
FRAME = st.builds(Frame, st.integers(0, 65535), SAMPLE, LIT)
JUNK = st.lists(st.binary(max_size=9) | st.sampled_from([SYNC, SYNC + b"\x01\x09"])).map(b"".join)


def plain(sequence):
    sample = Sample((0, 0), (sequence % 1000,) * 8)
    return Frame(sequence, sample, [sample] * 3)


@given(st.lists(st.tuples(JUNK, FRAME), max_size=4), st.integers(1, 200))
def test_frames_are_found_among_junk_however_the_bytes_are_cut(pieces, size):
    data = b"".join(junk + encode(frame) for junk, frame in pieces) + bytes(frame_bytes(9))
    parser = Parser()
    found = [each for at in range(0, len(data), size) for each in parser.feed(data[at : at + size])]
    assert found == [frame for _, frame in pieces]
    assert parser.skipped == sum(len(junk) for junk, _ in pieces) + frame_bytes(9) - 1


def test_the_stream_may_begin_at_any_byte():
    data = b"".join(encode(plain(n)) for n in range(3))
    for start in range(1, frame_bytes(3) + 1):
        assert Parser().feed(data[start:]) == [plain(1), plain(2)]


def test_with_one_byte_in_a_hundred_corrupted_exactly_the_untouched_frames_pass():
    chance = np.random.default_rng(1)
    damaged = [corrupted(encode(plain(n)), 0.01, chance) for n in range(3000)]
    untouched = [plain(n) for n, data in enumerate(damaged) if data == encode(plain(n))]
    assert 1000 < len(untouched) < 2000
    assert Parser().feed(b"".join(damaged) + bytes(200)) == untouched


def test_version_1_stays_as_it_was_released():
    body = bytes.fromhex("a55a 01 03 0201" + ("21" + "ff03" + "0100" * 7) * 4)
    (frame,) = Parser().feed(body + struct.pack("<I", zlib.crc32(body)))
    assert frame.sequence == 258 and frame.lit[2] == Sample((1, 2), (1023, *[1] * 7))


def test_lost_frames_are_counted_across_the_wrap_but_a_restart_is_not():
    decoder = Decoder(None)
    for t, sequence in ((0.0, 65534), (0.005, 65535), (0.02, 2), (0.025, 3), (0.03, 0), (0.035, 1)):
        decoder.feed(encode(plain(sequence)), t)
    assert (decoder.frames, decoder.lost) == (6, 2)


def test_frames_that_usb_bunches_are_evenly_spaced_though_the_clocks_differ():
    decoder, period, times = Decoder(None), 0.005 * 1.004, []
    for poll in range(1, 600):
        frames = range(decoder.frames, int(poll * 0.016 / period))
        bodies = decoder.feed(b"".join(encode(plain(n)) for n in frames), poll * 0.016)
        times += [body.t for body in bodies]
    assert np.diff(times[100:]) == approx(period, abs=0.001)
    assert times[-1] == approx(len(times) * period, abs=0.002)


def test_the_dark_sample_is_scaled_to_each_cameras_gain():
    dark = Sample((3, 2), (80,) * 8)
    assert currents(Sample((1, 2), (300,) * 8), dark) == [280] * 4 + [220] * 4
    assert currents(Sample((3, 2), (90,) * 4 + (900,) * 4), dark) is Rejection.DIM
    assert currents(Sample((3, 2), (1023,) + (500,) * 7), dark) is Rejection.CLIPPED
