"""A benchmark that measures nothing must not pass."""

import math

import pytest

from benchmarks.__main__ import main
from benchmarks.report import Figure, show


def test_a_figure_that_is_not_a_number_misses_its_target():
    assert show([Figure("met", 1.0, "", 1.0), Figure("with no target", math.nan, "")])
    assert not show([Figure("of no samples", math.nan, "", 1.0)])


@pytest.mark.parametrize(("name", "remedy"), [("puppet", "strokes"), ("treadmill", "belts")])
def test_a_misspelt_part_is_refused(name, remedy):
    with pytest.raises(SystemExit, match=f"no 'lap' to measure.*{remedy}"):
        main(name, "lap")
