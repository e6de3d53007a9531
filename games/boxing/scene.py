"""Shows a bout or a training session: the arena, both boxers, and what each punch does."""

import math
from collections.abc import Sequence
from functools import partial

from assets import mesh, sprites
from assets.cache import Arrays, Cache
from assets.colour import rgba
from games.boxing import physique, sounds
from games.boxing.arena import Arena, bake_arena
from games.boxing.bout import Bout, Phase
from games.boxing.boxer import Boxer, Expression
from games.boxing.fighter import EYES
from games.boxing.hud import Hud
from games.boxing.opponent import HEALTH, Doing
from games.boxing.physique import LOOKS
from games.boxing.rules import BoxingRules
from games.events import Event
from games.scene import SceneBuilder, Stage
from input.pose import Pose, add, bearing, clamp, facing, lerp, level_distance, sub, turned
from input.skeleton import SIDES

DETAILS, PLAYER_DETAILS = (0.72, 1.1), (0.42, 0.9)  # at low quality, and at high
BLINK_EVERY, BLINK_SECONDS, WINCE_SECONDS = 3.3, 0.11, 0.4
REACHING = 0.6  # share of the player's reach
CALM = 0.1  # of the crowd's excitement
_THRILLS = {"hit head": 0.13, "hit body": 0.08, "counter": 0.12, "hurt": 0.2, "dodged": 0.1}
_THRILLS |= {"stagger": 0.4, "knockdown": 1, "floored": 1, "won": 1, "lost": 0.7, "bell": 0.45}
_THRILLS |= {"perfect": 0.07, "risen": 0.5}
_TELL, _NOW, _CALL = rgba("#ff5a1f"), rgba("#fff4ec"), rgba("#ffe27a")
_SPARKS = ((0.45, rgba("#8fc4ff")), (0.8, rgba("#ffe27a")), (math.inf, rgba("#ff7a4a")))
_ANTHEM = "music anthem"
_MUSIC = {Phase.FIGHT: "music pulse", Phase.COUNT: "", Phase.VERDICT: ""}
_CARD_EYE = (-1.2, -0.86, 1.36)
_POSTCARD = Pose(_CARD_EYE, facing(*bearing(sub((0.08, 0.05, 1.4), _CARD_EYE))))
_VOICES = {"barrow": 0.9, "wasp": 1.9, "king": 0.75, "coach": 1.0}


def _name_of(rules: BoxingRules) -> str:
    return rules.opponent.style.name if isinstance(rules, Bout) else "coach"


def bake(rules: BoxingRules, cache: Cache) -> SceneBuilder:
    def boxer(name: str, details: tuple[float, float]) -> Arrays:
        def model() -> Arrays:
            low, high = (physique.model(name, detail) for detail in details)
            return mesh.pack(low, f"{name} low") | mesh.pack(high, f"{name} high")

        return cache.fetch(f"boxing-{name}", model)

    art = cache.fetch("boxing-arena", bake_arena)
    art |= boxer(_name_of(rules), DETAILS) | boxer("player", PLAYER_DETAILS)
    return partial(BoxingScene, rules, art, cache.fetch("boxing-sounds", sounds.compose))


class BoxingScene:
    postcard = _POSTCARD

    def __init__(self, rules: BoxingRules, art: Arrays, noises: Arrays, stage: Stage) -> None:
        self._rules, self._cameras, self._name = rules, stage.cameras, _name_of(rules)
        self._arena = Arena(stage, art)
        quality = "high" if stage.high_quality else "low"
        self._rival, self._self = (
            Boxer(stage.root, mesh.unpack(art, f"{name} {quality}"), LOOKS[name])
            for name in (self._name, "player")
        )
        self._sweat = sprites.burst(stage.root, 46, 2.2, 0.007, 0.55, gravity=4.0)
        self._confetti = sprites.burst(stage.root, 300, 7.0, 0.028, 4.0, gravity=0.35)
        self._spark = sprites.glow(stage.root, (0, 0, 0), 0.2, (1, 1, 1, 1))
        self._spark.set_depth_test(False)
        ring = [
            (0.19 * math.cos(n * math.tau / 5), 0.19 * math.sin(n * math.tau / 5), 0)
            for n in range(5)
        ]
        self._stars = sprites.glow(stage.root, ring, 0.03, rgba("#ffe27a", 2.5))
        self._hud = Hud(stage, rules, self._name)
        self.sounds = stage.speaker.load(noises)
        self.sounds.loop("murmur")
        self._t = self._sparked = self._wince = self._hurt = self._roar = 0.0
        self._excitement = 0.5
        self._landed = True

    def camera(self, dt: float, eye: Pose) -> Pose:
        """Nothing but the head may move the view of someone in a headset."""
        return eye if self._rules.player.worn else self._rules.viewpoint.view

    def update(self, dt: float, view: Pose, events: Sequence[Event]) -> None:
        rules = self._rules
        self._t += dt
        self._wince, self._hurt = self._wince - dt, self._hurt - dt
        for event in events:
            self._react(event)
        if view is _POSTCARD:
            self._pose_for_the_card()
        else:
            self._show_rival(dt)
            self._show_player(dt)
        self._sparked *= math.exp(-16 * dt)
        (self._spark.show if self._sparked > 0.03 else self._spark.hide)()
        self._spark.set_alpha_scale(self._sparked)
        self._sweat.update(dt)
        self._confetti.update(dt)
        self._stir(dt)
        self._arena.update(dt, self._excitement, rules.player.stance.base, rules.player.height)
        if self._cameras:
            self._cameras.spectate(rules.viewpoint.spectator)
        self._hud.update(dt, events)

    def _show_rival(self, dt: float) -> None:
        rules, body, rival = self._rules, self._rules.fighter, self._rival
        gloves = [body.place(body.gloves[side]) for side in SIDES]
        head = body.place(body.head)
        won = isinstance(rules, Bout) and bool(rules.verdict) and not rules.winning
        gloating = won or rules.player_down
        rival.mimic(dt, body.feet, body.yaw, body.size, head, gloves, rules.opponent_down, gloating)
        blink = self._t % BLINK_EVERY < BLINK_SECONDS
        rival.express(dt, self._expression(gloating), blink)
        for index, side in enumerate(SIDES):
            if body.blow and body.blow.punch.side == side:
                wound = min(1.0, body.blow.age / body.blow.tell)
                rival.light(index, _TELL if wound < 0.8 else _NOW, 0.6 + 0.4 * wound)
            else:
                rival.light(index, _CALL, 0.4 * (side in body.held))
        rival.light(2, _TELL, 0.22 * self._sparked * (self._wince > 0))
        (self._stars.show if body.reeling else self._stars.hide)()
        if body.reeling:
            self._stars.set_pos_hpr(add(head, (0, 0, 0.17 * body.size)), (self._t * 260, 10, 0))
        if self._landed != (rival.fallen == 1):
            self._landed = not self._landed
            if self._landed:
                self.sounds.play("fall", body.feet)

    def _expression(self, gloating: bool) -> Expression:
        rules, body = self._rules, self._rules.fighter
        if not isinstance(rules, Bout):
            return Expression(0.8, 0.9, 0.4, 0.0) if body.blow else Expression(-0.1, 0.8, 0.15, 0.8)
        worn_down = 1 - rules.opponent.health / HEALTH
        bruised = min(1.0, rules.rounds[-1][0].damage / 250 + 0.2 * (len(rules.rounds) - 1))
        if rules.opponent_down:
            return Expression(-0.8, 0.0, 0.6, -0.3, 0.0, bruised)
        if gloating:
            return Expression(0.2, 0.7, 0.7, 1.0, 0.0, bruised)
        if self._wince > 0:
            return Expression(-0.6, 0.12, 0.75, -0.9, 0.0, bruised)
        if body.reeling:
            return Expression(-1.0, 0.6, 0.5, -0.3, math.sin(self._t * 9), bruised)
        if body.blow:
            return Expression(1.3, 1.05, 0.45, -0.7, 0.0, bruised)
        if rules.opponent.doing is Doing.RECOVERING:
            return Expression(-0.4, 1.15, 0.4, -0.2, 0.0, bruised)
        gaze = turned(sub(rules.player.head, body.place(body.head)), -body.yaw)[0] * 2.5
        panting = worn_down * (0.25 + 0.12 * math.sin(self._t * 6))
        smile = 0.55 - 1.2 * worn_down
        return Expression(0.9 - 0.7 * worn_down, 0.78, panting, smile, clamp(gaze, -1, 1), bruised)

    def _show_player(self, dt: float) -> None:
        rules, us, figure = self._rules, self._rules.player, self._self
        gloves = [us.gloves[side].at for side in SIDES]
        reaching = [level_distance(glove, us.head) > REACHING * us.stance.reach for glove in gloves]
        figure.inhabit(us.worn or not rules.viewpoint.outside, reaching)
        # In a headset the gloves must stay on the hands, whatever has happened.
        down = rules.player_down and not us.worn
        figure.mimic(dt, us.stance.base, us.stance.yaw, us.height / EYES, us.head, gloves, down)
        tired = 1 - us.stamina
        wanted = Expression(-0.6, 0.1, 0.7, -0.9) if self._hurt > 0 or down else None
        figure.express(dt, wanted or Expression(0.8 - tired, 0.8, 0.5 * tired))

    def _pose_for_the_card(self) -> None:
        cross = [(-0.1, -0.36, 1.33), (0.2, 0.1, 1.55)]
        self._self.mimic(1.0, (0.1, -0.62, 0.0), 0.0, 1.0, (0.06, -0.55, 1.51), cross)
        hook = [(0.02, 0.2, 1.27), (-0.62, 0.58, 1.6)]
        self._rival.mimic(1.0, (-0.05, 0.5, 0.0), math.pi - 0.4, 1.06, (-0.12, 0.43, 1.58), hook)
        self._rival.express(1.0, Expression(1.3, 0.95, 0.45, -0.6))
        self._self.express(1.0, Expression(1.0, 0.85, 0.3, -0.5))
        self._stars.hide()
        self._excitement = 1.0

    def _stir(self, dt: float) -> None:
        """The crowd and the band."""
        rules = self._rules
        bout = rules if isinstance(rules, Bout) else None
        held = 0.85 if bout and bout.phase in (Phase.COUNT, Phase.VERDICT) else CALM
        self._excitement += (held - self._excitement) * min(1.0, 0.45 * dt)
        if abs(self._excitement - self._roar) > 0.02:
            self._roar += (self._excitement - self._roar) * min(1.0, 6 * dt)
            self.sounds.loop("roar", volume=self._roar**1.3)
        self.sounds.switch_music(_MUSIC.get(bout.phase, _ANTHEM) if bout else _ANTHEM)

    def _react(self, event: Event) -> None:
        kind, at, body = event.kind, event.position, self._rules.fighter
        self._excitement = min(1.0, self._excitement + _THRILLS.get(kind, 0.0))
        pitch = 0.92 + 0.16 * (self._t * 7 % 1)
        if kind in ("hit head", "hit body", "pad"):
            at = lerp(at, body.place(body.head), 0.3 * (kind == "hit head"))
            self._spark.set_pos(at)
            self._spark.set_color_scale(next(hue for most, hue in _SPARKS if event.rumble < most))
            self._sparked = 1.0
            self.sounds.play(kind, at, 0.35 + 0.65 * event.rumble, pitch)
            if kind != "pad":
                self._wince = WINCE_SECONDS * event.rumble
                self._sweat.fire(at, rgba("#cfe6ff"))
            if kind != "pad" and event.rumble > 0.8:
                self.sounds.play("grunt", at, rate=_VOICES[self._name] * pitch)
            return
        if kind == "hurt":
            self._hurt = WINCE_SECONDS
        elif kind == "won":
            self._confetti.fire(add(body.feet, (0, 0.6, 2.7)), rgba("#ffd36a"))
        if kind in ("hurt", "stagger", "knockdown"):
            self.sounds.play("ooh")
        if kind in ("won", "lost"):
            self.sounds.play("time")
        self.sounds.play(kind, at, rate=pitch if kind in ("swing", "parried", "blocked") else 1.0)
