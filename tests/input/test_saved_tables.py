"""What spreadsheets and loggers do to a table, beyond its encoding and its separator."""

import pytest

from app.walk.route import read_route
from hardware.keyboard.script import KeyScript
from input.body_table import BodyTable
from input.errors import BadInputError

HEAD = "t,head_x,head_y,head_z"


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return tmp_path / "table.csv"

    return saved


@pytest.mark.parametrize(
    "text",
    [
        f"{HEAD}\nms,mm,cm,m\n500,250,-150,1.75",
        f"{HEAD}\n\n-,[mm],(cm),\n0.5,250,-150,1.75",
        "time_ms,head_x_mm,Head Y / cm,head_z_m\n500,250,-150,1.75",
        "TimeStamp,HeadX,HeadY,HeadZ\n0.5,0.25,-1.5,1.75",
        f"time,head_x_mm,{HEAD}\nnoon,9,0.5,0.25,-1.5,1.75",
        f"speed,{HEAD}\n#DIV/0!,0.5,0.25,-1.5,1.75",
        f'{HEAD},note\n0.5,0.25,-1.5,1.75,"two\nlines"',
        *(
            f"t;head_x;head_y;head_z (mm)\n0{point}5;0{point}25;-1{point}5;1{group}750{point}0"
            for group, point in (",.", ".,", " ,", "\N{NO-BREAK SPACE},", "'.")
        ),
    ],
)
def test_the_same_sample_is_read(saved, text):
    (body,) = BodyTable(saved(text))
    assert (body.t, *body.parts["head"].position) == pytest.approx((0.5, 0.25, -1.5, 1.75))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f'{HEAD},note\n0,0,0,1,\n1,0,0,1,"left\n2,0,0,1,', "line 3: .*quote is never closed"),
        (f'{HEAD} (mm)\n0,0,0,"1,750"', "line 2: head_z is 1,750, which could be"),
        ("t;head_x;head_y;head_z (mm)\n0,5;0;0;1.750", "line 2: head_z is 1.750, which could be"),
        (f"{HEAD}\n0,0,0,1\nt,head_z,head_y,head_x\n1,1,0,0", "line 3: this header differs"),
        (f"{HEAD}\n1.70E+09,0,0,1\n1.70E+09,0,0,1", "line 3: a spreadsheet has rounded t"),
        (f"{HEAD}\n0,250,-1500,1750", "not in metres"),
        (f"{HEAD}\n0,25,-150,175", "not in metres"),
        (f"{HEAD}\ns,m,m,furlong\n0,0,0,1", "head_z is in 'furlong'"),
    ],
)
def test_what_would_be_misread_is_refused(saved, text, complaint):
    with pytest.raises(BadInputError, match=complaint):
        BodyTable(saved(text))


def test_a_failed_formula_or_a_loggers_no_value_is_a_lost_sample(saved):
    bodies = BodyTable(saved(f"{HEAD}\n0,#VALUE!,0,1\n1,0,0,9999\n2,0,0,9999\n3,0,0,1"))
    assert [body.parts["head"].state for body in bodies] == [0, 0, 0, 2]


def test_a_key_is_not_dropped_for_a_failed_formula(saved):
    with pytest.raises(BadInputError, match="line 2: t is #REF!"):
        KeyScript(saved("t,key,down\n#REF!,w,1\n1,w,0"))


def test_a_german_spreadsheets_key_script(saved):
    script = KeyScript(saved("t;key;down\ns;-;-\n0;w;WAHR\n0,5;w;FALSCH\n1;a;1,00"))
    assert [(each.key, each.down) for each in script.due(1)] == [
        ("w", True),
        ("w", False),
        ("a", True),
    ]


def test_a_route_keeps_times_that_are_named_with_their_unit(saved):
    assert list(read_route(saved("t_ms,x,y\n0,0,0\n2000,0,1")).times) == [0, 2]
