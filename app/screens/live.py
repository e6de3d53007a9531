"""A match played through an input: its failures, its prompts, its score and what comes next."""

from dataclasses import replace
from functools import partial
from itertools import islice

from app.display.view import DisplayEvent
from app.match import Match
from app.monitor.inset import Inset
from app.monitor.pulse import Pulse
from app.panels.briefing import Reminder
from app.panels.controls import controls_in_use, hint_for
from app.panels.countdown import Countdown
from app.panels.dialog import Dialog, Item
from app.panels.results import Results
from app.pilot import Pilot
from app.presence.arc import ArcView
from app.presence.treadmill import TreadmillView
from app.presence.walking import WalkingView
from app.scores import Score
from app.screens.play import Play, brief
from app.screens.screen import RECONNECT_SECONDS
from app.screens.start import make_pilot, open_menu, start_game
from app.shell import Shell
from assets.nodes import Node
from assets.toast import Toast
from games.events import Event, Outcome
from games.laps import Lap, Lapped
from games.scene import Controls, SceneBuilder
from input.body import Body, handedness
from input.command import TICK
from input.desk import DeskEvent
from input.pose import Pose
from input.source import Capability, Haptic, Health, Signal, Status

HINT_SECONDS = 9.0
RESULTS_DELAY = 1.3  # s in which the scene celebrates before the results cover it
RUMBLE_SECONDS = 0.12
_IN_A_WALL = 0.8  # of the fade
_READOUT_PARTS = ("head", "spine_base", "wrist_left", "wrist_right")


class LivePlay(Play):
    fixed = False  # whether the input and the technique must stay as they are

    def __init__(
        self, shell: Shell, match: Match, pilot: Pilot, build: SceneBuilder | None
    ) -> None:
        self.pilot, self.watching = pilot, match.choice.autoplay
        super().__init__(shell, match, build)
        self._input = match.choice.input
        self._pulse = Pulse()
        self._moving = shell.settings.moving
        self._arc = ArcView(self.root)
        self._trouble: Status | None = None  # what the panel that is up says
        self._paused_first = False  # whether the player had paused before that trouble began
        self._retry_at = self._since_end = 0.0
        self._prompt = self.make_prompt(shell.display.canvas.edge(self.hud, 0, -1))
        self._best: int | None = None  # before this game
        self._prompted: str | None = None
        self._bare = False  # whether the hands have been seen without controllers
        self._inset: Inset | None = None
        self._walking: WalkingView | None = None
        self._treadmill: TreadmillView | None = None
        if pilot.person and self.scene:
            corner = shell.display.canvas.edge(self.hud, 1, -1)
            self._inset = Inset(corner, shell.say("monitor.performer"))
        self._hint()
        pilot.source.start()

    def make_prompt(self, edge: Node) -> Toast:
        return Toast(edge, 48, 19)

    def aim(self) -> Pose | None:
        return self.pilot.aim

    def head(self) -> Pose | None:
        return self.pilot.head

    def controls(self) -> Controls:
        pilot = self.pilot
        source = "keyboard" if pilot.directed else self._input
        return controls_in_use(self.shell, source, pilot.locomotion, pilot.body, self._bare)

    def best_lap(self) -> Lap | None:
        """A study's participants do not race each other."""
        rules = self.match.rules
        if self.fixed or not isinstance(rules, Lapped):
            return None
        return self.shell.ghosts.best(rules.course_name, rules.map_hash)

    def handle(self, event: DisplayEvent) -> None:
        if self.pilot.belt:
            self.pilot.belt.handle(event)
        if self.playing and isinstance(event, DeskEvent):
            self.shell.inputs.desk.post(event)
        super().handle(event)

    def poll(self) -> None:
        samples = self.pilot.poll(self.playing)
        self._pulse.hear(samples, self.shell.clock.now())
        self.shell.inputs.desk.take()  # what no keyboard source wanted
        if not self.match.choice.autoplay and self.remote.work(samples) and self.playing:
            self.pause()
        self.remote.buzz(self.pilot.source)
        if not self.match.outcome:
            self._watch_input()

    def advance(self) -> list[Event]:
        events = self.match.tick(self.pilot.command(self.match.rules))
        for event in sorted(events, key=lambda each: each.rumble):  # The last one is felt.
            if event.rumble:
                self.pilot.source.send(Haptic(event.rumble, RUMBLE_SECONDS, event.side))
        if self.match.outcome:
            self.keep_score()
        self._heed_comfort()
        return events

    def tick(self) -> None:
        super().tick()
        if self.match.outcome and not self.panel:
            self._since_end += TICK
            if self._since_end >= RESULTS_DELAY:
                self.show_results()

    def show(self, dt: float) -> None:
        display = self.shell.display
        display.capture_mouse(not (self.panel or self.match.choice.autoplay or display.worn))
        if self.scene:
            status, key = self.pilot.source.status(), self.pilot.technique.prompt
            if self.match.rules.avatar.fade > _IN_A_WALL:
                key = "prompt.step_back"
            self._arc.show(self.pilot.arc if self.playing else None, self.match.rules.avatar)
            say, waiting = self.shell.say, status.health is Health.WAITING
            prompt = say.status(status.message) if waiting else key and say(key)
            if not self._bare and self.pilot.body.seen("left_palm", "right_palm"):
                self._bare = True
                self._hint()
            if prompt != self._prompted:
                self._prompted = prompt
                self._prompt.show(prompt) if prompt else self._hint()
            self._prompt.update(dt)
            self._show_walking(dt)
            self._show_treadmill(dt)
        if self._inset and self.pilot.person:
            cuffed = Capability.MARKER in self.pilot.source.provides
            main, _ = handedness(self.shell.settings.left_handed)
            self._inset.update(dt, self.pilot.person, main if cuffed else None)
        super().show(dt)

    def pause(self) -> None:
        shell, choice, items = self.shell, self.match.choice, self.pause_items()
        if choice.autoplay:
            super().pause()
        else:
            self.open(
                Reminder(shell, shell.say("pause.title"), items, self.resume, choice, self._how())
            )

    def restart_items(self) -> list[Item]:
        again = partial(self._again, seed=self.match.rules.options.seed)
        return [] if self.shell.run.one_game else [(self.shell.say("pause.restart"), again)]

    def leave_items(self) -> list[Item]:
        return [*([] if self.shell.run.one_game else [self._menu_item()]), *super().leave_items()]

    def _heed_comfort(self) -> None:
        """A way of moving chosen in a pause applies from the next tick: the player may feel ill."""
        moving, choice = self.shell.settings.moving, self.match.choice
        applies = self.shell.display.worn and choice.travels and not (choice.autoplay or self.fixed)
        if moving != self._moving and applies:
            self._change_pilot(moving)
            self.shell.choice = replace(self.shell.choice, locomotion=moving)
        self._moving = moving

    def sensed(self) -> tuple[Signal, Body]:
        return self.pilot.source.signal(), self.pilot.body

    def readout(self) -> list[str]:
        say, body = self.shell.say, self.pilot.body
        seen = [name for name in body.parts if body.seen(name)]
        lines = [
            say(
                "overlay.body",
                locomotion=self.pilot.locomotion,
                t=body.t,
                seen=len(seen),
                parts=len(body.parts),
                **self._pulse.figures(),
            )
        ]
        for name in islice(sorted(body.parts, key=lambda name: name not in _READOUT_PARTS), 4):
            part = body.parts[name]
            lines.append(f"    {name}  {brief(part.position)}  {part.state.name.lower()}")
        lines += [f"    {name}  {brief(stick)}" for name, stick in body.sticks.items()]
        lines += [f"    {brief(body.buttons)}"] if body.buttons else []
        return super().readout() + lines

    def close(self) -> None:
        self.pilot.stop()
        self._end_walking()
        super().close()

    def _show_walking(self, dt: float) -> None:
        if not (guide := self.pilot.guide):
            self._end_walking()
            return
        self._walking = self._walking or WalkingView(self.shell, self.hud)
        self._walking.show(dt, guide, self.pilot.source)

    def _show_treadmill(self, dt: float) -> None:
        if self._treadmill and self._treadmill.belt is not self.pilot.belt:
            self._treadmill.close()
            self._treadmill = None
        if belt := self.pilot.belt:
            self._treadmill = self._treadmill or TreadmillView(self.shell, self.hud, belt)
            self._treadmill.show(dt)

    def _end_walking(self) -> None:
        if self._walking:
            self._walking.close()
        self._walking = None

    def _how(self) -> str:
        return hint_for(self.shell, self.match.choice, self._input, self.pilot, self._bare)

    def _hint(self) -> None:
        if self.scene:
            bot = self.match.choice.autoplay
            self._prompt.show(
                self.shell.say("prompt.autoplay") if bot else self._how(), HINT_SECONDS
            )

    def _watch_input(self) -> None:
        """End a run whose scripted input is over; pause for one that fails, until it is back."""
        shell, source = self.shell, self.pilot.source
        status = source.status()
        self_ending = shell.run.one_game or shell.run.game_seconds or shell.clock.simulated
        scripted = (
            shell.run.script
            and not source.provides.isdisjoint({Capability.STICKS, Capability.PERFORMER})
            and not self.match.choice.autoplay
        )
        if self_ending and status.health is not Health.FAILED:
            over = shell.script_over and (scripted or status.health is Health.ENDED)
            if (
                over
                and (self.playing or status.health is Health.ENDED)
                and shell.run.game_seconds is None
                and shell.run.seconds is None
            ):
                self.match.end(Outcome.TIMEOUT)
        elif status.health in (Health.FAILED, Health.ENDED):
            if status != self._trouble:
                self._explain(status)
            if shell.clock.now() >= self._retry_at:
                self._retry_at = shell.clock.now() + RECONNECT_SECONDS
                source.reconnect()
            return
        if self._trouble:
            self._trouble = None
            if shell.clock.simulated:
                self.resume()
            elif shell.display.worn or self._paused_first:
                self.pause()
            else:
                self.open(Countdown(shell, self.resume, self.pause))

    def _explain(self, status: Status) -> None:
        if not self._trouble:
            self._paused_first = not (self.playing or isinstance(self.panel, Countdown))
        say, self._trouble = self.shell.say, status
        failed = status.health is Health.FAILED
        items = (
            self.restart_items() if self.fixed else [(say("trouble.keyboard"), self._use_keyboard)]
        )
        items += self.leave_items()
        text = say.status(status.message) + f"\n{say('trouble.retrying')}" * failed
        self.open(
            Dialog(
                self.shell, say("trouble.failed" if failed else "trouble.ended"), items, None, text
            )
        )
        if self.shell.clock.simulated:
            self.shell.notify(status.message)

    def _use_keyboard(self) -> None:
        if self.shell.display.trouble():
            self.shell.display.take_off()
        self._input, self._trouble = "keyboard", None
        self._change_pilot(None)
        self.resume()

    def _change_pilot(self, locomotion: str | None) -> None:
        self.pilot.stop()
        choice = replace(self.match.choice, input=self._input, locomotion=locomotion)
        self.pilot = make_pilot(self.shell, choice)
        self.pilot.source.start()
        self._hint()

    def keep_score(self) -> None:
        match, rules, options = self.match, self.match.rules, self.match.rules.options
        if match.choice.autoplay:
            return
        if isinstance(rules, Lapped) and rules.lap:
            self.shell.ghosts.offer(rules.course_name, rules.map_hash, rules.lap)
        table = (match.choice.game, options.mode, options.level, options.difficulty)
        self._best = max((each.score for each in self.shell.scores.best(*table, 1)), default=0)
        if rules.score > 0:
            kinds = ",".join(self.pilot.source.kinds)
            self.shell.scores.add(
                Score(
                    *table,
                    rules.score,
                    rules.summary().stars,
                    match.seconds,
                    str(match.outcome),
                    options.seed,
                    kinds,
                    self.pilot.locomotion,
                )
            )

    def show_results(self) -> None:
        say, choice = self.shell.say, self.match.choice
        items = [(say("results.again"), self._again), self._menu_item()]
        if self.match.outcome is Outcome.WON and choice.level < choice.spec.levels:
            items.insert(0, (say("results.next"), lambda: self._again(level=choice.level + 1)))
        self.open(Results(self.shell, self.match, self._best, items))

    def _menu_item(self) -> Item:
        return (self.shell.say("pause.menu"), lambda: open_menu(self.shell))

    def _again(self, seed: int | None = None, level: int | None = None) -> None:
        choice = self.match.choice
        again = replace(
            choice, input=self._input, locomotion=self.pilot.locomotion, level=level or choice.level
        )
        start_game(self.shell, again, seed)
