"""Files as people type them, what the fuzzer has found, and the fuzzer itself."""

import io
import sys
import tracemalloc

import numpy as np
import pytest
from scipy.io import wavfile

from app.calibration.store import Calibrations
from app.kiosk.config_file import read_config
from app.settings import Settings, SettingsFile
from assets.files import ROOT
from benchmarks.fuzz_damage import Target, binary
from input.acoustic.layout import read_layout
from input.acoustic.recording import read_recording
from input.errors import BadInputError


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="a.toml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.fixture
def fuzz():
    if sys.platform != "linux":
        pytest.skip("the fuzzer's caps need Linux")
    from benchmarks import fuzz

    return fuzz


def test_curly_quotes_and_no_break_spaces_are_forgiven_by_each_reader(saved):
    config = read_config(saved("title\u00a0= \u201eJo\u2019s\u201c\rlanguage = \u2018de\u2019"))
    assert (config.title, config.language) == ("Jo\u2019s", "de")
    assert SettingsFile(saved("quality = \u201clow\u201d"), pytest.fail).settings.quality == "low"
    rig = (ROOT / "hardware/acoustic/rig.toml").read_text().replace('"wide"', "\u201cHigh\u201d")
    assert read_layout(saved(rig.replace("\n", "\r"))).band == "high"


def test_a_valid_file_keeps_its_curly_quotes(saved):
    assert read_config(saved('title = "\u201cPlay\u201d"')).title == "\u201cPlay\u201d"


def test_a_setting_added_at_the_end_of_the_saved_file_counts(saved):
    path = saved("[keys]\njump = 'j'")
    SettingsFile(path, pytest.fail).save()
    path.write_text(path.read_text() + '\nlanguage = "de"\n')
    for _ in range(2):
        file = SettingsFile(path, pytest.fail)
        assert (file.settings.language, file.settings.keys["jump"]) == ("de", ["j"])
        file.save()
    assert path.read_text().count("language") == 1


def test_a_misspelt_setting_is_pointed_out(saved):
    notices = []
    SettingsFile(saved("Mouse-Speed = 2\nfuture = 1\n[keys]\nJump = 'j'"), notices.append)
    assert [each.rpartition(" ")[2] for each in notices] == ["mouse_speed?", "jump?"]


def test_settings_that_define_a_key_twice_far_apart_are_set_aside(saved):
    notices, text = [], "[inputs.a]\nx = 1\n[keys]\n[inputs.b]\nx = 2\n[inputs.a.x]"
    assert SettingsFile(saved(text), notices.append).settings == Settings()
    assert "damaged" in notices[0]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (r'logo = "C:\temp\new.png"', "single quotes"),
        ("seed = 0x" + "f" * 5000, "seed cannot be so large"),
        ("title" + ".a" * 1500 + " = 1", "title cannot be|not valid TOML"),
    ],
    ids=("backslashes", "digits", "depth"),
)
def test_a_kiosk_file_is_refused_in_words(saved, text, complaint):
    with pytest.raises(BadInputError, match=complaint):
        read_config(saved(text))


def test_a_logo_may_start_with_a_tilde(saved):
    path = saved("logo = '~logo.png'")
    assert read_config(path).logo == str(path.with_name("~logo.png"))


@pytest.mark.parametrize("number", ["1e999", "9" * 400], ids=("infinite", "long"))
def test_a_calibration_beyond_any_number_is_set_aside(saved, number):
    text, notices = '{"version": 1, "tables": {"kinect": {"x": N}}}'.replace("N", number), []
    assert Calibrations(saved(text, "kinect.json").parent, notices.append).of(["kinect"]) == {}
    assert "damaged" in notices[0]


def test_a_wav_that_claims_gigabytes_costs_only_what_it_holds(saved):
    wavfile.write(file := io.BytesIO(), 48_000, np.full((5, 4), 16384, np.int16))
    path = saved(file.getvalue()[:40] + b"\xf8\xff\xff\xff" + file.getvalue()[44:], "a.wav")
    tracemalloc.start()
    try:
        (samples,), peak = read_recording(path), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (samples.tolist(), peak < 50 << 20) == ([[0.5] * 4] * 5, True)


def test_a_recording_with_no_mode_is_refused(fuzz, tmp_path):
    replay = fuzz.targets(tmp_path)["replay"]
    boxing = next(each for each in replay.samples if b'"boxing"' in each)
    with pytest.raises(BadInputError, match="names no mode"):
        replay.read(boxing.replace(b'"mode":"', b'"mode":"","was":"'))


def test_every_parser_stands_a_little_fuzzing(fuzz, tmp_path):
    tallies = {
        name: fuzz.fuzz(target, target.cases // 30)
        for name, target in fuzz.targets(tmp_path).items()
    }
    assert {name: list(tally.faults) for name, tally in tallies.items() if tally.faults} == {}


@pytest.mark.parametrize(
    ("misdeed", "fault"),
    [
        (lambda: [][0], "IndexError"),
        (lambda: bytes(1 << 31), "MemoryError"),
        (lambda: all(True for _ in iter(int, 1)), "OvertimeError"),
        (lambda: np.ones(1) / 0, "RuntimeWarning"),
    ],
)
def test_the_fuzzer_catches_a_parser_that_misbehaves(fuzz, monkeypatch, misdeed, fault):
    monkeypatch.setattr(fuzz, "MOST_SECONDS", 0.1)
    target = Target([b"sound"], lambda data: data == b"sound" or misdeed(), binary, 2)
    assert {each.split()[0] for each in fuzz.fuzz(target, 2).faults} == {fault}
