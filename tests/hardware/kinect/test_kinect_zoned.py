import numpy as np
import pytest

from hardware.kinect.sensor import JOINTS
from hardware.kinect.zoned import ZonedChoice
from hardware.person import Person
from input.body import Body, Part
from input.zone import Door, Zone

PLAYER, OTHER = 1, 2


def standing(x, height=1.75, hand_up=False):
    joints = np.array([Person(height, place=(x, 0)).joints[name].position for name in JOINTS])
    joints[JOINTS.index("wrist_left"), 2] += 1.2 * hand_up
    return joints


BESIDE = {OTHER: standing(0.4, height=1.2)}


class Floor:
    def __init__(self):
        self.door, self.t = Door(Zone()), 0.0
        self.choice = ZonedChoice(self.door)

    def show(self, seconds, people):
        for _ in range(round(seconds * 30)):
            self.t += 1 / 30
            chosen = self.choice.choose(self.t, people)
            root = {"spine_base": Part(self.t, tuple(people[chosen][0]))} if chosen else {}
            self.door.observe(Body(self.t, root))
        return chosen


def test_of_two_in_the_zone_the_one_with_a_hand_up_is_chosen_and_then_kept():
    floor = Floor()
    assert floor.show(1, {OTHER: standing(0), PLAYER: standing(0.7)}) == OTHER
    assert floor.show(1, {OTHER: standing(0), PLAYER: standing(0.7, hand_up=True)}) == PLAYER
    floor.door.let_in()
    assert floor.show(5, {OTHER: standing(0, hand_up=True), PLAYER: standing(0.7)}) == PLAYER


@pytest.mark.parametrize(
    ("found", "chosen"),
    [
        (BESIDE, None),  # who was seen beside the player
        ({3: standing(0.0, height=1.75)}, None),  # who is of another build
        ({3: standing(0.7, height=1.2)}, None),  # who turns up elsewhere
        ({3: standing(0.1, height=1.2)}, 3),
    ],
)
def test_only_the_player_can_take_the_place_of_the_hidden_player(found, chosen):
    floor, child = Floor(), standing(0.0, height=1.2)
    floor.show(1, {PLAYER: child})
    floor.door.let_in()
    floor.show(1, {PLAYER: child, **BESIDE})
    assert floor.show(2.5, found) == chosen
