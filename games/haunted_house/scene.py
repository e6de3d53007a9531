"""Shows the house: its rooms, what lies in them and prowls them, the storm and the ghost."""

import math
import random
from collections.abc import Sequence
from functools import partial

from assets import mesh, nodes, sprites
from assets.cache import Arrays, Cache
from assets.colour import rgba
from assets.indoors import Indoors
from assets.mesh import Mesh
from assets.nodes import EYES, Node
from games.events import Event, Outcome
from games.haunted_house import haunting, interior, materials, plan, sounds
from games.haunted_house.apparition import FACE_HEIGHT, Apparition
from games.haunted_house.furnishing import PIECES, Piece
from games.haunted_house.ghost import Mood
from games.haunted_house.haunting import PROWLS, Prowler, Storm
from games.haunted_house.hud import Hud
from games.haunted_house.lantern import Lantern
from games.haunted_house.ornaments import KEY_COLOURS
from games.haunted_house.rooms import Rooms
from games.haunted_house.rules import HauntedRules
from games.haunted_house.soundtrack import Soundtrack
from games.haunted_house.windows import Windows
from games.scene import SceneBuilder, Stage
from input.pose import Pose, Vec3, add, bearing, facing, lerp, scaled, sub, turned, yaw_pitch

LUNGE_SECONDS = 0.9
_GLOOM: Vec3 = (0.035, 0.045, 0.08)
_CHILL: Vec3 = (0.05, 0.16, 0.18)
_LIGHTNING: Vec3 = (0.55, 0.66, 0.95)
_AMBER = rgba("#ffb040")
_POSTCARD = Pose((12.45, 0.45, 1.4), facing(0.1, 0.2))
_POSED_GHOST: Vec3 = (12.12, 3.2, 0.25)
_POSED_BEARER = Pose((12.47, 0.68, 1.41), _POSTCARD.orientation)  # brings the lantern into view
_HORSE = next(piece for piece in PIECES if piece.kind == "horse")


def bake(rules: HauntedRules, cache: Cache) -> SceneBuilder:
    art = cache.fetch("haunted-art", materials.paint) | cache.fetch(
        "haunted-house", interior.bake_house
    )
    return partial(HauntedScene, rules, art, cache.fetch("haunted-sounds", sounds.compose))


class HauntedScene:
    postcard = _POSTCARD

    def __init__(self, rules: HauntedRules, art: Arrays, noises: Arrays, stage: Stage) -> None:
        self._rules, self._stage = rules, stage
        chance, props = random.Random(rules.options.seed), mesh.unpack(art, "props")
        self._indoors = Indoors(stage.root, art["surfaces"], art, stage.high_quality, lantern=True)
        self._rooms = Rooms(rules, self._indoors, art, props)
        self._lantern = Lantern(rules, self._indoors, props)
        self._ghost = Apparition(stage.root, props["ghost"])
        self._windows = Windows(self._rooms.contents, art, props, stage.high_quality)

        self._keys = [
            self._lay(props[f"key{i}"], spot, KEY_COLOURS[i]) for i, spot in enumerate(rules.keys)
        ]
        self._flasks = [self._lay(props["flask0"], spot, "#a06820") for spot in rules.flasks]
        self._locks = [self._lock(props[f"padlock{i}"], i) for i in range(len(rules.keys))]
        self._horse = self._stand(props["horse0"], _HORSE.room, _HORSE.at, _HORSE.yaw)
        self._prowlers = []
        for prowler in (Prowler(prowl, rules.gentle) for prowl in PROWLS):
            prop, room, _, _ = prowler.prowl
            node = self._stand(props[f"{prop}0"], room, prowler.at, prowler.yaw)
            sprites.contact_shadow(node, (0, 0, 0.01), 0.55)
            self._prowlers.append((prowler, node))
        self._sparks = sprites.burst(stage.root, 60, 2.0, 0.018, 1.2, gravity=0.3)
        self._dust = sprites.motes(stage.root, 260, 7.0, (-3.0, 6.5), 0.009, (1, 0.9, 0.75, 0.5))

        self._hud = Hud(stage, rules)
        self.sounds = stage.speaker.load(noises)
        self._soundtrack = Soundtrack(self.sounds, rules, chance)
        self._storm = Storm(chance, rules.gentle)
        self._t = self._anger = self._presence = self._rocking = self._chill = self._lunge = 0.0
        self._ghost_at, self._lunge_yaw = rules.ghost.at, 0.0

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        self._t += dt
        rules, soundtrack = self._rules, self._soundtrack
        for event in events:
            self._react(event, view)
            soundtrack.react(event)
        soundtrack.update(dt, view.position)
        self._rooms.update(dt, view)
        self._rooms.front_door.swing(dt / 2, rules.outcome is Outcome.WON)
        posing = view is _POSTCARD
        hand = self._stage.hand_of(rules.avatar)
        self._lantern.update(dt, self._t, _POSED_BEARER if posing else view, hand)
        self._show_weather(dt, posing)
        self._show_ghost(dt, view)
        self._prowl(dt, view)
        for node, spot in zip(self._keys, rules.keys, strict=True):
            if spot.room in self._rooms.shown:
                node.set_z(spot.top[2] + 0.32 + 0.03 * math.sin(self._t * 2))
                node.set_h(self._t * 70)
        self._sparks.update(dt)
        self._dust.update(dt)
        self._hud.update(dt, events, soundtrack.dread * math.exp(-5 * soundtrack.pulse))

    def _stand(self, prop: Mesh, room: str, at: Vec3, yaw: float = 0.0) -> Node:
        node = nodes.attach(self._rooms.contents[room], prop)
        self._move(node, at, yaw)
        return node

    def _move(self, node: Node, at: Vec3, yaw: float) -> None:
        node.set_pos_hpr(at, (math.degrees(yaw), 0, 0))
        self._indoors.light(node, add(at, (0, 0, 1.0)))

    def _lay(self, prop: Mesh, spot: Piece, colour: str) -> Node:
        node = self._stand(prop, spot.room, spot.top)
        sprites.glow(node, (0, 0, 0.08), 0.45, rgba(colour, 0.6)).set_color_scale_off()
        return node

    def _lock(self, prop: Mesh, index: int) -> Node:
        return self._stand(prop, "hall", add(plan.FRONT_DOOR.at, (0, 0.06, 1.9 - 0.36 * index)))

    def _show_weather(self, dt: float, posing: bool) -> None:
        if self._storm.update(dt):
            self._soundtrack.thunder()
        flash = 0.15 if posing else self._storm.flash
        self._windows.update(self._t, flash)
        self._chill += (self._soundtrack.dread**2 - self._chill) * min(1.0, dt * 1.5)
        windowless = self._rules.room.name in ("cellar", "steps")
        glare = scaled(_LIGHTNING, 0.0 if windowless else flash)
        self._indoors.set_air(lerp(_GLOOM, _CHILL, self._chill), 0.022 + 0.03 * self._chill, glare)

    def _show_ghost(self, dt: float, view: Pose) -> None:
        rules, ghost, ease = self._rules, self._rules.ghost, min(1.0, dt * 3)
        self._anger += ((ghost.hunting and not rules.gentle) - self._anger) * ease
        faint = 0.0 if ghost.mood is Mood.ASLEEP or rules.outcome else 0.2
        self._presence += (
            (1.0 if ghost.watchful and not rules.outcome else faint) - self._presence
        ) * ease
        self._ghost_at = lerp(self._ghost_at, ghost.at, min(1.0, dt * 25))
        self._lunge = max(0.0, self._lunge - dt)
        room = plan.room_at(add(ghost.at, (0, 0, 1)))
        near = self._lunge or not room or room.name in self._rooms.shown or rules.ghost_distance < 9
        (self._ghost.node.show if near else self._ghost.node.hide)(EYES)
        if view is _POSTCARD:
            toward = bearing(sub(view.position, _POSED_GHOST))[0]
            self._ghost.show(_POSED_GHOST, toward + 0.15, self._t, 0.45, 1.0)
        elif self._lunge:  # into the player's face, which they can turn away
            left, yaw = self._lunge / LUNGE_SECONDS, self._lunge_yaw
            offset = turned((0.0, 0.6 + 0.7 * left**4, -FACE_HEIGHT - 0.08), yaw)
            self._ghost.show(
                add(view.position, offset), yaw + math.pi, self._t, 1, min(1, 4 * left)
            )
        else:
            self._ghost.show(self._ghost_at, ghost.yaw, self._t, self._anger, self._presence)

    def _prowl(self, dt: float, view: Pose) -> None:
        here = self._rules.room.name
        for prowler, node in self._prowlers:
            if prowler.prowl.room == here and prowler.update(dt, view):
                self._move(node, prowler.at, prowler.yaw)
                self.sounds.play(prowler.prowl.sound, prowler.at, 0.4 if self._rules.gentle else 1)
        if _HORSE.room in self._rooms.shown:  # It rocks until it is looked at.
            unwatched = not haunting.watched(_HORSE.at, view)
            self._rocking += (unwatched - self._rocking) * min(1.0, dt * 0.8)
            self._horse.set_r(13 * self._rocking * math.sin(self._t * 3.6))

    def _react(self, event: Event, view: Pose) -> None:
        if event.kind == "key":
            self._keys[event.index].hide()
            self._locks[event.index].hide()
            self._sparks.fire(add(event.position, (0, 0, 0.3)), rgba(KEY_COLOURS[event.index]))
        elif event.kind == "oil":
            self._flasks[event.index].hide()
            self._sparks.fire(event.position, _AMBER)
        elif event.kind == "caught" and not self._rules.gentle:
            self._lunge, self._lunge_yaw = LUNGE_SECONDS, yaw_pitch(view.orientation)[0]
        elif event.kind == "won":
            self._sparks.fire(add(event.position, (0, 0, 1.4)), _AMBER)
