"""A match on the display, whoever gives the commands: its scene, its pause and its end."""

import gc
import math
from dataclasses import fields

from app.captions import Captions
from app.display.films import Films
from app.display.view import DisplayEvent, FocusLost
from app.match import Match
from app.panels.dialog import Dialog, Item
from app.panels.panel import Panel
from app.panels.settings import settings_panel
from app.presence.puppet import PuppetView
from app.screens.screen import Screen
from app.shell import Shell
from app.timing import Stages
from assets.canvas import load_fonts, veil
from games.events import Event, Outcome
from games.laps import Lap
from games.scene import Controls, Framing, Scene, SceneBuilder, Stage
from games.spec import GLOVES
from hardware.keyboard.keys import PAUSE_KEY
from input.command import TICK, AvatarCommand
from input.desk import KeyEvent
from input.pose import Pose, placed, wrapped
from input.skeleton import BOTH

FADE_IN_SECONDS = 0.5
BLINK_SECONDS = 0.2
_FULL_RUSH = (2.5, 1.2)  # m/s and rad/s
_QUIET = 0.35  # of the music and ambience, behind a panel
_RECENT_FRAMES = 180
# New objects. Play makes next to no cycles, and each pass over a tracker's history takes some ms.
_COLLECT_AFTER, _USUALLY_AFTER = 100_000, gc.get_threshold()[0]


class Play(Screen):
    watching = True  # whether someone else plays: a recording, or the bot

    def __init__(self, shell: Shell, match: Match, build: SceneBuilder | None) -> None:
        super().__init__(shell)
        self.match = match
        display = shell.display
        self.root = display.world.attach_new_node("game")
        self.hud = display.canvas.root.attach_new_node("hud")
        self._face = display.canvas.face.attach_new_node("game")
        self._veil = veil(self._face, (0, 0, 0, 1))
        self._films = Films(display, self.root)
        stage = Stage(
            self.root,
            self.hud,
            display.canvas,
            shell.speaker,
            shell.say,
            display.high_quality,
            self._face,
            lambda: match.rules.avatar.held(self._share, self.aim()),
            self._films,
            self.controls,
            self.best_lap() if build else None,
        )
        self.scene: Scene | None = build(stage) if build else None
        self._framing = self.scene if isinstance(self.scene, Framing) else None  # slow to ask
        self.captions = Captions(shell, self.hud, match.choice.game) if build else None
        if build:
            load_fonts()
        self._events: list[Event] = []
        self._ticked = False
        self._blink = 0.0
        self._cuts = 1  # The first only begins the game.
        self._puppet: PuppetView | None = None
        shell.presence.summon()
        # Nobody watches a simulated run, and its screenshots should show the game.
        self._dark = 0.0 if shell.clock.simulated else 1.0
        # What lives now lives all game. Frozen, it no longer slows the collector's passes.
        gc.collect()
        gc.freeze()
        gc.set_threshold(_COLLECT_AFTER)

    @property
    def playing(self) -> bool:
        return not (self.panel or self.match.outcome)

    @property
    def _share(self) -> float:
        return self.shell.clock.share if self.playing else 1.0

    def aim(self) -> Pose | None:
        """The hand that aims, if there is newer word of it than the last command."""
        return None

    def head(self) -> Pose | None:
        """The head, if there is newer word of it than the last command."""
        return None

    def controls(self) -> Controls:
        return Controls()

    def best_lap(self) -> Lap | None:
        """The lap to race against."""
        return None

    def advance(self) -> list[Event]:
        """Run one tick of the match."""
        raise NotImplementedError

    def pause_items(self) -> list[Item]:
        say, shell = self.shell.say, self.shell
        recentre = [(say("pause.recentre"), shell.presence.recentre)] if shell.display.worn else []
        return [
            (say("pause.resume"), self.resume),
            *recentre,
            *self.restart_items(),
            (say("menu.settings"), lambda: self.open(settings_panel(shell, self.open, self.pause))),
            *self.leave_items(),
        ]

    def restart_items(self) -> list[Item]:
        return []

    def leave_items(self) -> list[Item]:
        return [(self.shell.say("menu.quit"), self.quit)]

    def pause(self) -> None:
        self.open(
            Dialog(self.shell, self.shell.say("pause.title"), self.pause_items(), self.resume)
        )

    def resume(self) -> None:
        self.open(None)

    def quit(self) -> None:
        self.shell.running = False

    def open(self, panel: Panel | None) -> None:
        super().open(panel)
        (self.hud.hide if panel else self.hud.show)()
        if self.scene:
            self.scene.sounds.duck(_QUIET if panel else 1.0)

    def handle(self, event: DisplayEvent) -> None:
        if self.playing and (event == KeyEvent(PAUSE_KEY, True) or isinstance(event, FocusLost)):
            self.pause()
        else:
            super().handle(event)

    def tick(self) -> None:
        super().tick()
        run, match = self.shell.run, self.match
        if self.playing:
            self._ticked = True
            events = self.advance()
            if self.scene:
                self._events += events
            if run.game_seconds is not None and match.seconds >= run.game_seconds - 1e-9:
                match.end(Outcome.TIMEOUT)
        if match.outcome and (run.one_game or match.outcome is Outcome.TIMEOUT):
            self.quit()

    def show(self, dt: float) -> None:
        if self.scene:
            avatar = self.match.rules.avatar
            share, worn = self._share, self.shell.display.head
            view = avatar.view(share, self.head())
            if worn and self.watching and avatar.detached_view:
                view = placed(avatar.detached_view, worn)
            elif worn and self.watching:  # The view answers to the head in the headset alone.
                view = avatar.previous_anchor.toward(avatar.anchor, share).place_pose(worn)
            eye = view
            if self._framing and not self.shell.display.worn:
                view = self._framing.camera(dt if self.playing or self.match.outcome else 0.0, view)
            room = avatar.previous_anchor.toward(avatar.anchor, share)
            inside = view == eye and not avatar.detached_view
            self.shell.look_from(view, room.yaw if inside else None)
            events, self._events = self._events, []
            self.scene.update(dt if self.playing or self.match.outcome else 0.0, view, events)
            if self.captions:
                self.captions.update(dt, view, self.scene.sounds.take_heard())
            self.shell.display.spectate(None if self.panel else self._films.spectator)
            self._dark = max(0.0, self._dark - dt / FADE_IN_SECONDS)
            self._blink = max(0.0, self._blink - dt / BLINK_SECONDS)
            if avatar.limbs and not self._puppet:
                self._puppet = PuppetView(self.shell, self._films, self.root, self.hud)
            if self._puppet:
                self._puppet.show(dt if self.playing else 0.0, share, avatar)
            cut, self._cuts = avatar.cuts > self._cuts, max(avatar.cuts, 1)
            if cut or any(event.kind in ("teleport", "fall") for event in events):
                self._blink = 1.0
            if dark := max(self._dark, self._blink, avatar.fade):
                self._veil.set_alpha_scale(dark)
            (self._veil.show if dark else self._veil.hide)()
        super().show(dt)

    def holding(self) -> str | None:
        if self.match.choice.needs == GLOVES:
            return BOTH
        return self.match.rules.avatar.holding

    def rush(self) -> float:
        avatar = self.match.rules.avatar
        if avatar.detached_view:
            return float(self.playing and self.match.command.following)
        if self.match.command.slip:  # They are really walking, and the bend is meant to be missed.
            return 0.0
        now, before = avatar.anchor, avatar.previous_anchor
        speed = math.dist(*(each.place(avatar.head.position) for each in (now, before))) / TICK
        turn = abs(wrapped(now.yaw - before.yaw)) / TICK
        return min(1.0, max(speed / _FULL_RUSH[0], turn / _FULL_RUSH[1])) if self.playing else 0.0

    def timed(self, stages: Stages) -> None:
        if self._ticked or self.playing:
            self.match.times.add(stages)
        self._ticked = False

    def readout(self) -> list[str]:
        say, command, idle = self.shell.say, self.match.command, AvatarCommand()
        lines = [say("overlay.frames", **self.match.times.percentiles(_RECENT_FRAMES))]
        lines.append(
            say(
                "overlay.avatar",
                feet=brief(self.match.rules.avatar.feet),
                seed=self.match.rules.options.seed,
            )
        )
        lines.append(say("overlay.command"))
        for name in (field.name for field in fields(command)):
            value = getattr(command, name)
            if name in ("wish", "turn") or value != getattr(idle, name):
                lines.append(
                    f"    {name}  {len(value) if name.endswith('trail') else brief(value)}"
                )
        return lines

    def close(self) -> None:
        super().close()
        self.match.end(Outcome.QUIT)
        if self.scene:
            self.scene.sounds.close()
        self.scene = self._framing = self._puppet = None
        self._films.close()
        for node in (self.root, self.hud, self._face):
            node.detach_node()
            node.node().remove_all_children()
        gc.unfreeze()
        gc.set_threshold(_USUALLY_AFTER)


def brief(value: object) -> str:
    if isinstance(value, Pose):
        return f"{brief(value.position)}  |  {brief(value.orientation)}"
    if isinstance(value, tuple | frozenset):
        return "  ".join(map(brief, value if isinstance(value, tuple) else sorted(value)))
    return f"{value + 0.0:+.2f}" if isinstance(value, float) else str(value)
