import pytest

from app.clock import AppClock
from app.settings import Settings
from hardware.kinect.crowd import OVERHEAD, ROUND_SECONDS
from hardware.person import Person
from hardware.table import open_sources
from input.body import Body, Part
from input.command import TICK
from input.posture import Posture
from input.source import SourceContext
from input.zone import Door, Turn, Zone, place_of

CROWD = "sim-kinect:no-marker+bystanders=5+crowd=true"
ZONE, STILL = Zone(), Posture()


class Script:
    """Feeds a door with one person, as any source might."""

    def __init__(self, zone=ZONE):
        self.door, self.t = Door(zone), 0.0

    def see(self, seconds, x=None, wrist=1.0, speed=0.0, head=True):
        for frame in range(round(seconds * 30)):
            self.t += 1 / 30
            parts = {}
            if x is not None:
                heights = {"head": 1.6, "wrist_left": wrist} if head else {"marker": wrist}
                at = x + speed * frame / 30
                parts = {name: Part(self.t, (at, 0.0, z)) for name, z in heights.items()}
            used = self.door.observe(Body(self.t, parts))
        return used


def playing():
    script = Script()
    script.see(1, x=0.0)
    script.door.let_in()
    return script


def test_only_a_hand_that_is_held_up_by_someone_standing_in_the_zone_asks_for_a_turn():
    script = Script()
    assert not script.see(2, x=0.9, wrist=1.8).parts and script.door.asking == 0
    assert script.see(2, x=0.0).parts and script.door.asking == 0
    script.see(1.4, x=-0.7, wrist=1.8, speed=1.0)
    assert script.door.asking < 0.5
    script.see(0.8, x=0.3, wrist=1.8)
    assert script.door.asking == 1


def test_a_hand_with_no_body_asks_by_rising():
    script = Script(zone=None)
    script.see(2, x=3.0, wrist=1.4, head=False)
    assert script.door.asking == 0
    script.see(1, x=3.0, wrist=1.7, head=False)
    assert script.door.asking == 1


@pytest.mark.parametrize(("seconds", "gone"), [(2.9, False), (3.1, True)])
def test_a_player_may_be_hidden_for_three_seconds(seconds, gone):
    script = playing()
    script.see(seconds)
    assert script.door.gone(script.t) == gone


def test_a_stranger_in_the_zone_does_not_stand_in_for_a_hidden_player():
    script = playing()
    assert not script.see(2, x=0.75).parts
    assert script.see(0.1, x=0.1).parts
    script.see(2.9, x=0.75)
    script.see(0.2)
    assert script.door.gone(script.t)


def test_a_player_who_strays_is_ignored_until_they_are_back():
    script = playing()
    assert not script.see(1.5, x=0.0, speed=1.0).parts
    assert script.see(1, x=1.5, speed=-1.0).parts and not script.door.gone(script.t)


def test_one_whose_time_is_up_must_step_out_and_being_hidden_briefly_will_not_do():
    script = playing()
    script.door.turn_out()
    script.see(10, x=0.0, wrist=1.8)
    script.see(2)
    script.see(2, x=0.0, wrist=1.8)
    assert script.door.blocked and script.door.asking == 0
    script.see(1.2, x=0.0, speed=1.0)
    script.see(1, x=0.0, wrist=1.8)
    assert script.door.turn is Turn.FREE and script.door.asking == 1


class Hall:
    """A simulated Kinect, five onlookers, and one visitor."""

    def __init__(self, person, seed):
        self.clock, self.door, self.person = AppClock(), Door(ZONE), person
        context = SourceContext(self.clock, Settings(), person=person, door=self.door)
        self.source = open_sources(f"{CROWD}+seed={seed}", context)
        self.source.start()

    def watch(self, seconds, posture=STILL):
        """Yields what the door lets through."""
        for _ in range(round(seconds / TICK)):
            self.clock.ticks += 1
            self.person.move(posture)
            yield from map(self.door.observe, self.source.poll())

    def asks(self, seconds, posture=STILL):
        return any(self.door.asking == 1 for _ in self.watch(seconds, posture))


@pytest.mark.parametrize("seed", [0, 1])
def test_five_onlookers_start_no_visit_however_they_wave(seed):
    hall = Hall(Person(place=(-1.1, 0.0)), seed)
    assert not hall.asks(ROUND_SECONDS, OVERHEAD)
    assert hall.source.signal().values["people"] in ("3", "4", "5", "6")


@pytest.mark.parametrize(
    ("height", "seated", "seed"), [(1.75, False, 0), (1.1, False, 1), (1.75, True, 2)]
)
def test_a_visitor_keeps_their_turn_among_five_onlookers(height, seated, seed):
    hall = Hall(Person(height, seated), seed)
    door = hall.door
    assert not hall.asks(7)
    assert hall.asks(2, OVERHEAD)
    door.let_in()
    counts, seen_at, longest = set(), hall.clock.now(), 0.0
    for body in hall.watch(ROUND_SECONDS):
        assert not door.gone(body.t)
        counts.add(body.recentred)
        if body.parts:
            assert place_of(body) == pytest.approx((0, 0), abs=0.12)
            seen_at, longest = body.t, max(longest, body.t - seen_at)
    assert 2 < longest < 3 and len(counts) == 1

    door.turn_out()
    assert not hall.asks(ROUND_SECONDS, OVERHEAD) and door.blocked
    if not seated:
        hall.asks(1.4, Posture(walk=(-1.0, 0.0, 0.0)))
        hall.asks(3.2)
        assert not door.blocked
        hall.asks(1.4, Posture(walk=(1.0, 0.0, 0.0)))
        assert hall.asks(5, OVERHEAD)
