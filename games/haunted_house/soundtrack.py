"""Decides what is heard, and from where."""

import math
import random

from assets.speaker import SoundBank
from games.events import Event
from games.haunted_house import sounds
from games.haunted_house.furnishing import PIECES
from games.haunted_house.ghost import Mood
from games.haunted_house.rules import HauntedRules
from input.pose import Vec3, add, clamp, turned

DREAD_WITHIN = 11.0  # m
_STONE_FLOORS = ("hall", "kitchen", "steps", "cellar")
_VOICES = {"heard": "moan", "searching": "whisper0", "gives_up": "sigh"}
_SCARES = {"seen": "shriek", "caught": "scream"}
_CLOCK = next(piece.at for piece in PIECES if piece.kind == "clock")
_HEAD: Vec3 = (0.0, 0.0, 1.5)


class Soundtrack:
    def __init__(self, bank: SoundBank, rules: HauntedRules, chance: random.Random) -> None:
        self._bank, self._rules, self._chance = bank, rules, chance
        self._t, self._next_mix, self._next_creak, self._next_whisper = 0.0, 0.0, 3.0, 0.0
        self._chase = 0.0
        self.pulse = 0.0  # how far the heart is through a beat

    @property
    def dread(self) -> float:
        """From 0 to 1, as the ghost comes near."""
        rules = self._rules
        if not rules.ghost.watchful or rules.outcome:
            return 0.0
        return clamp(1.1 - rules.ghost_distance / DREAD_WITHIN, 0.6 * rules.ghost.hunting, 1.0)

    def update(self, dt: float, ears: Vec3) -> None:
        if not dt:
            return
        self._t += dt
        bank, chance, ghost, dread = self._bank, self._chance, self._rules.ghost, self.dread
        self.pulse += dt * (0.9 + 1.4 * dread)
        if self.pulse >= 1:
            self.pulse %= 1
            if dread:
                bank.play("heartbeat", volume=dread * (0.5 if self._rules.gentle else 1.0))
        if self._t >= self._next_mix:
            self._next_mix = self._t + 0.1
            self._mix(ears)
        if self._t > self._next_creak:
            self._next_creak = self._t + chance.uniform(4.0, 10.0)
            at = add(ears, turned((0, 5, chance.uniform(-2, 3)), chance.uniform(0, math.tau)))
            bank.play(f"creak{chance.randrange(sounds.CREAKS)}", at)
        if self._t > self._next_whisper and dread:
            self._next_whisper = self._t + chance.uniform(3.5, 6.5)
            bank.play(f"whisper{chance.randrange(sounds.WHISPERS)}", add(ghost.at, _HEAD))

    def thunder(self) -> None:
        far = self._rules.gentle or self._rules.room.name == "cellar"
        self._bank.play("far_thunder" if far else "thunder", rate=self._chance.uniform(0.85, 1.1))

    def react(self, event: Event) -> None:
        rules, name, at = self._rules, event.kind, add(event.position, (0, 0, 1.0))
        if name == "footstep":
            floor = "stone" if rules.room.name in _STONE_FLOORS else "wood"
            volume = 0.12 if rules.avatar.mover.crouched else 1.0 if event.index else 0.45
            rate = self._chance.uniform(0.92, 1.08)
            self._bank.play(self._bank.next_take(floor), at, volume, rate)
        elif name == "teleport":
            self._bank.play(name, at, 1.0 if event.index else 0.4)
        elif name in _SCARES:
            self._bank.play("moan" if rules.gentle else _SCARES[name], at)
        else:
            rate = self._chance.uniform(0.85, 1.15) if name == "door_open" else 1.0
            self._bank.play(_VOICES.get(name, name), at, rate=rate)

    def _mix(self, ears: Vec3) -> None:
        rules, bank, ghost = self._rules, self._bank, self._rules.ghost
        self._chase += ((ghost.hunting and not rules.outcome) - self._chase) * 0.15
        bank.loop("music", volume=1 - self._chase)
        bank.loop("music_chase", volume=self._chase * (0.4 if rules.gentle else 1.0))
        bank.loop("rain", volume=0.3 if rules.room.name == "cellar" else 1.0)
        bank.loop("clock", add(_CLOCK, _HEAD), 1.0 if rules.room.name == "hall" else 0.2)
        awake = ghost.mood is not Mood.ASLEEP and not rules.outcome
        bank.loop("presence", add(ghost.at, _HEAD), awake * (0.25 + 0.75 * self.dread))
        missing = [key for key, held in zip(rules.keys, rules.has_key, strict=True) if not held]
        if missing:
            key = min(
                missing, key=lambda each: (each.room != rules.room.name, math.dist(each.at, ears))
            )
            bank.loop("shimmer", key.top, 1.0 if key.room == rules.room.name else 0.3)
        else:
            bank.stop("shimmer")
