from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from input import table
from input.body import Tracking
from input.body_table import BodyTable
from input.errors import BadInputError
from input.source import Capability

PLAIN = "t,head_x,head_y,head_z\n0.5,0.25,-1.5,1.75\n1.0,0.5,-1.5,1.75\n"
EXPECTED = [(0.5, (0.25, -1.5, 1.75)), (1.0, (0.5, -1.5, 1.75))]
reusing_the_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "body.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return BodyTable(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        ("Aufnahme für Jörg\n" + PLAIN).encode("cp1252"),
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", "\t"),
        PLAIN.upper(),
        PLAIN.replace(",", " , "),
        "Session 4, left room\n\n" + PLAIN.replace("\n", "\n,,,\n\n"),
        PLAIN.replace("\n", ",\n"),
        PLAIN.replace("\n1.0", "\n# a remark\nt,head_x,head_y,head_z\n1.0"),
        PLAIN.replace("-", "\N{MINUS SIGN}"),
        'note,t,head_z,head_y,head_x\n"a, b","0,5",1.75,-1.5,.25\n,1,1.75,-1.5,5e-1',
        "Time (ms),Head X (mm),Head Y [cm],Head Z (m)\n500,250,-150,1.75\n1000,500,-150,1.75",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert [(body.t, body.parts["head"].position) for body in read(content)] == EXPECTED


def test_lost_samples_states_and_repeated_times(read):
    rows = "t,head_x,head_y,head_z,head_state\n"
    rows += "0,1,2,3,2\n0,1,2,3,1\n1,,,,2\n2,1,2,3,0\n3,nan,2,3,\n9,1,2"
    states = [body.parts["head"].state for body in read(rows)]
    assert states == [Tracking.TRACKED, Tracking.INFERRED] + [Tracking.LOST] * 4


def test_orientation_is_normalised_and_gives_gaze(read):
    bodies = read(
        "t,head_x,head_y,head_z,head_qw,head_qx,head_qy,head_qz\n0,0,0,1,2,0,0,0\n1,0,0,1,0,0,0,0"
    )
    assert [body.parts["head"].orientation for body in bodies] == [(1, 0, 0, 0), None]
    assert bodies.provides == {Capability.HEAD, Capability.GAZE}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "no header"),
        ("a,b\n1,2", "no header"),
        ("t,head_x,head_y,head_z\n", "no joint positions"),
        ("t,head_x,head_y\n0,1,2", "lacks head_z"),
        ("t,head_x,head_x,head_y,head_z\n0,1,1,2,3", "two columns named head_x"),
        (PLAIN.replace("0.25", "left"), "line 2: head_x is 'left'"),
        (PLAIN.replace("1.0,", "0.1,"), "line 3: t goes back"),
        (PLAIN.replace("0.25", "0,25"), "line 2: 5 cells stand under 4"),
        (PLAIN.replace("head_x", "head_x (furlong)"), "furlong"),
        ("t,head_x,head_y,head_z,head_state\n0,1,2,3,7", "Use 0, 1 or 2"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
)
def test_faults_are_named(read, content, complaint):
    with pytest.raises(BadInputError, match=complaint):
        read(content)


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(table, "MAX_BYTES", 20)
    with pytest.raises(BadInputError, match="larger than the limit"):
        read(PLAIN)


@reusing_the_file
@given(
    st.lists(st.tuples(*[st.floats(-100, 100)] * 3), min_size=1, max_size=8),
    st.sampled_from(",;\t"),
)
def test_numbers_survive_any_delimiter(read, points, delimiter):
    rows = [("t", "head_x", "head_y", "head_z"), *((t, *point) for t, point in enumerate(points))]
    text = "\n".join(delimiter.join(map(str, row)) for row in rows)
    text = text if delimiter == "," else text.replace(".", ",")
    assert [body.parts["head"].position for body in read(text)] == points


@reusing_the_file
@given(
    st.integers(0, len(PLAIN)),
    st.binary(max_size=12) | st.text('",;\n\r.e-9t(', max_size=12).map(str.encode),
)
def test_damage_is_read_or_refused(read, at, junk):
    with suppress(BadInputError):
        times = [body.t for body in read(PLAIN.encode()[:at] + junk + PLAIN.encode()[at:])]
        assert times and times == sorted(times)
