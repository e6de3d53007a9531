"""`track hand` and `track gestures`, which read a table of body positions."""

from pathlib import Path

from app.track.output import Tracked
from input import reach
from input.actions.recogniser import Actions
from input.body_table import BodyTable
from input.errors import BadInputError
from input.gestures import Recogniser
from input.source import Capability


def hand(path: Path) -> Tracked:
    table, estimator = BodyTable(path), reach.Reach()
    if Capability.RIGHT_WRIST not in table.provides:
        raise BadInputError(f"{path} needs columns for wrist_right: the right hand steers.")
    rows = []
    for body in table:
        estimator.observe(body)
        right, forward = estimator.output(body.t)
        rows.append((body.t, forward, right))
    return Tracked(("t", "forward", "right"), rows)


def gestures(path: Path) -> Tracked:
    recogniser, actions, before = Recogniser(), Actions(), set[str]()
    rows: list[tuple[float, str]] = []
    for body in BodyTable(path):
        now = recogniser.observe(body) | actions.observe(body)
        rows += [(body.t, name) for name in sorted(now - before)]
        before = now
    return Tracked(("t", "gesture"), rows)
