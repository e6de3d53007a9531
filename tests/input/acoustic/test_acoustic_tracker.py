import warnings
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import wavfile

from benchmarks import acoustic_walk as walk
from hardware.acoustic.room import Acoustics, Room, corner_rig
from input.acoustic.fix import trilaterate
from input.acoustic.gyro import Gyro
from input.acoustic.layout import turn
from input.acoustic.signal import RATE
from input.acoustic.tracker import Tracker

LAYOUT, SIZE = corner_rig(4.0)
PATH = walk.stroll(4.0, seed=2)


@cache
def sound(seconds=1.5, hidden=(), **acoustics):
    room = Room(LAYOUT, Acoustics(SIZE, **acoustics))
    return walk.record(room, PATH, seconds, lambda t: hidden if 1.0 < t < 1.5 else ())


def tracked(audio, layout=LAYOUT, path=PATH, aligned=True):
    return walk.errors(path, Tracker(layout, aligned=aligned).feed(audio))


def assert_on_target(errors, since=0.0):
    late = errors.t > since
    assert late.sum() > 50 * (errors.t[-1] - since) > 0
    assert np.median(errors.distances[late]) < 0.005
    assert np.percentile(errors.distances[late], 95) < 0.015
    assert np.percentile(errors.yaws[late], 95) < 1


@given(st.tuples(st.floats(-3, 3), st.floats(-3, 3), st.floats(0, 2.3)))
def test_one_of_the_two_closed_form_points_is_the_place(place):
    speakers = LAYOUT.speakers[:3]
    points = trilaterate(speakers, np.linalg.norm(speakers - place, axis=1)[None])[:, 0]
    assert np.linalg.norm(points - place, axis=1).min() < 1e-6


@given(st.tuples(*[st.floats(-1.5, 1.5)] * 6), st.integers(0, 5))
def test_the_slopes_are_those_of_the_ranges(pose, axis):
    position, rotation, nudge = np.array(pose[:3]), turn(np.array(pose[3:])), 1e-6 * np.eye(6)[axis]
    ranges, slopes = LAYOUT.paths(position, rotation)
    moved, _ = LAYOUT.paths(position + nudge[:3], turn(nudge[3:]) @ rotation)
    assert (moved - ranges) / 1e-6 == pytest.approx(slopes[:, axis], abs=1e-4)


@pytest.mark.parametrize("polarity", [1, -1])
def test_it_finds_and_follows_a_walking_head(polarity):
    errors = tracked(polarity * sound())
    assert errors.t[0] < 0.3
    assert_on_target(errors)


@pytest.mark.parametrize(
    ("heights", "band", "beam"), [((2.5, 0.4, 2.5, 0.4), "wide", 0.0), ((2.3,) * 4, "high", 0.5)]
)
def test_other_rigs_with_a_flat_array(heights, band, beam):
    layout = replace(
        LAYOUT,
        speakers=np.column_stack((LAYOUT.speakers[:, :2], heights)),
        microphones=np.array(
            [(0.09, 0, 0.13), (0, 0.09, 0.13), (-0.09, 0, 0.13), (0, -0.09, 0.13)]
        ),
        temperature_c=31.0,
        band=band,
    )
    audio = walk.record(Room(layout, Acoustics(SIZE, beam=beam)), PATH, 1.2)
    assert_on_target(tracked(audio, layout))


def test_how_the_sound_is_cut_up_changes_nothing():
    audio, tracker = sound()[: RATE // 2], Tracker(LAYOUT, aligned=True)
    pieces = [each for piece in np.array_split(audio, 173) for each in tracker.feed(piece)]
    whole = Tracker(LAYOUT, aligned=True).feed(audio)
    assert whole
    assert [(each.t, *each.position) for each in pieces] == [(e.t, *e.position) for e in whole]


def test_one_blocked_speaker_is_done_without():
    errors = tracked(sound(2.0, (1,)))
    assert np.diff(errors.t).max() < 0.05
    assert errors.distances.max() < 0.02


def test_the_ceilings_echo_is_not_taken_for_the_head_while_all_are_blocked():
    errors = tracked(sound(2.2, (0, 1, 2, 3)))
    assert not ((errors.t > 1.05) & (errors.t < 1.45)).any()
    assert errors.t[errors.t > 1.5][0] < 1.9
    assert errors.distances.max() < 0.02


def test_the_delay_is_measured_and_again_after_an_overrun():
    room, tracker = Room(LAYOUT, Acoustics(SIZE, delay=3072.0)), Tracker(LAYOUT)
    for delay in (3072.0, 3593.5):
        room.delay = delay
        tracker.interrupt()
        errors = walk.errors(PATH, tracker.feed(walk.record(room, PATH, 1.2)))
        assert tracker.lock.kalman.delay * RATE == pytest.approx(delay, abs=1)
        assert errors.distances[-20:].max() < 0.015


def test_a_measured_response_with_a_loud_echo_and_a_smeared_click(data):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", wavfile.WavFileWarning)
        rate, samples = wavfile.read(data / "room-echoes" / "room.wav")
    room = Room(LAYOUT, Acoustics(SIZE), responses=walk.measured_responses(samples, rate))
    tracker = Tracker(LAYOUT, aligned=True)
    assert_on_target(walk.errors(PATH, tracker.feed(walk.record(room, PATH, 2.0))), since=1.0)
    assert tracker.layout.voice


def test_a_gyroscope_steadies_the_yaw_and_a_reversed_one_is_set_aside():
    yaws = {}
    for sign in (1, -1):
        gyro = Gyro()
        for t, rate in walk.gyro_readings(PATH, 1.5):
            gyro.feed(t, tuple(sign * each for each in rate))
        tracker = Tracker(LAYOUT, gyro, aligned=True)
        yaws[sign] = walk.errors(PATH, tracker.feed(sound())).yaws[-60:].mean()
        assert tracker.gyro_doubted == (sign < 0)
    assert yaws[1] < 0.8 * tracked(sound()).yaws[-60:].mean()
    assert yaws[-1] < 0.5


def test_noise_and_silence_hold_no_head():
    noise = np.random.default_rng(0).normal(0, 0.1, (RATE // 2, 4))
    assert not Tracker(LAYOUT, aligned=True).feed(np.concatenate((0 * noise, noise)))


def test_garbage_hum_and_a_whine_do_not_shake_it():
    audio, t = sound().copy(), np.arange(len(sound()))[:, None] / RATE
    audio += 0.3 * np.sin(2 * np.pi * 50 * t) + 0.1 * np.sin(2 * np.pi * 9_000 * t)
    audio[100:200], audio[30_000:30_003, 2] = 1e34, np.nan
    assert_on_target(tracked(audio))
