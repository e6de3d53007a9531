"""A match played through an input: its failures, its prompts, its score and what comes next."""

from dataclasses import replace
from itertools import islice

from app.display.view import DisplayEvent
from app.match import Match
from app.panels.controls import controls_hint
from app.panels.dialog import Dialog, Item
from app.panels.results import Results
from app.pilot import Pilot
from app.remote import Remote
from app.scores import Score
from app.screens.play import Play, brief
from app.screens.screen import RECONNECT_SECONDS
from app.screens.start import open_menu, start_game
from app.shell import Shell
from assets.toast import Toast
from games.events import Event, Outcome
from games.scene import SceneBuilder
from input.command import TICK
from input.desk import DeskEvent
from input.pose import Pose
from input.source import Capability, Haptic, Health, Status

HINT_SECONDS = 9.0
RESULTS_DELAY = 1.3  # s in which the scene celebrates before the results cover it
RUMBLE_SECONDS = 0.12
_READOUT_PARTS = ("head", "spine_base", "wrist_left", "wrist_right")


class LivePlay(Play):
    def __init__(
        self, shell: Shell, match: Match, pilot: Pilot, build: SceneBuilder | None
    ) -> None:
        super().__init__(shell, match, build)
        self.pilot = pilot
        self._input = match.choice.input
        self._remote = Remote()
        self._trouble: Status | None = None  # what the panel that is up says
        self._retry_at = self._since_end = 0.0
        self._prompt = Toast(shell.display.canvas.edge(self.hud, 0, -1), 48, 19)
        self._best: int | None = None  # before this game
        self._prompted: str | None = None
        self._hint()
        pilot.source.start()

    def head(self) -> Pose | None:
        return self.pilot.head

    def handle(self, event: DisplayEvent) -> None:
        if self.playing and isinstance(event, DeskEvent):
            self.shell.inputs.desk.post(event)
        super().handle(event)

    def poll(self) -> None:
        samples = self.pilot.poll(self.playing)
        self.shell.inputs.desk.take()  # what no keyboard source wanted
        for button in () if self.match.choice.autoplay else self._remote.presses(samples):
            if self.panel:
                self.panel.press(button)
            elif button == "pause" and self.playing:
                self.pause()
        if not self.match.outcome:
            self._watch_input()

    def advance(self) -> list[Event]:
        events = self.match.tick(self.pilot.command(self.match.rules))
        if strength := max((event.rumble for event in events), default=0.0):
            self.pilot.source.send(Haptic(strength, RUMBLE_SECONDS))
        if self.match.outcome:
            self._keep_score()
        return events

    def tick(self) -> None:
        super().tick()
        if self.match.outcome and not self.panel:
            self._since_end += TICK
            if self._since_end >= RESULTS_DELAY:
                self._show_results()

    def show(self, dt: float) -> None:
        self.shell.display.capture_mouse(not self.panel and not self.match.choice.autoplay)
        if self.scene:
            status, key = self.pilot.source.status(), self.pilot.technique.prompt
            prompt = (
                status.message if status.health is Health.WAITING else key and self.shell.say(key)
            )
            if prompt != self._prompted:
                self._prompted = prompt
                self._prompt.show(prompt) if prompt else self._hint()
            self._prompt.update(dt)
        super().show(dt)

    def take_bot_seconds(self) -> float:
        seconds, self.pilot.bot_seconds = self.pilot.bot_seconds, 0.0
        return seconds

    def pause_items(self) -> list[Item]:
        resume, settings, leave = super().pause_items()
        if self.shell.run.one_game:
            return [resume, settings, leave]
        again = (
            self.shell.say("pause.restart"),
            lambda: self._again(seed=self.match.rules.options.seed),
        )
        return [resume, again, settings, self._menu_item(), leave]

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
            )
        ]
        for name in islice(sorted(body.parts, key=lambda name: name not in _READOUT_PARTS), 4):
            part = body.parts[name]
            lines.append(f"    {name}  {brief(part.position)}  {part.state.name.lower()}")
        lines += [f"    {name}  {brief(stick)}" for name, stick in body.sticks.items()]
        lines += [f"    {brief(body.buttons)}"] if body.buttons else []
        return super().readout() + lines

    def close(self) -> None:
        self.pilot.source.stop()
        super().close()

    def _hint(self) -> None:
        if self.scene:
            hint = controls_hint(self.shell, self.match.choice, self._input, self.pilot.locomotion)
            bot = self.match.choice.autoplay
            self._prompt.show(self.shell.say("prompt.autoplay") if bot else hint, HINT_SECONDS)

    def _watch_input(self) -> None:
        """End a run whose scripted input is over; pause for one that fails, until it is back."""
        shell, source = self.shell, self.pilot.source
        status = source.status()
        self_ending = shell.run.one_game or shell.run.game_seconds or shell.clock.simulated
        scripted = (
            shell.run.script
            and Capability.STICKS in source.provides
            and not self.match.choice.autoplay
        )
        if self_ending and status.health is not Health.FAILED:
            over = shell.script_over and (scripted or status.health is Health.ENDED)
            if (
                over
                and self.playing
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
            self.resume() if shell.clock.simulated else self.pause()

    def _explain(self, status: Status) -> None:
        say, self._trouble = self.shell.say, status
        failed = status.health is Health.FAILED
        items = [(say("trouble.keyboard"), self._use_keyboard), *self.pause_items()[3:]]
        if self.shell.run.one_game:
            items.append((say("menu.quit"), self.quit))
        text = f"{status.message}\n{say('trouble.retrying')}" if failed else status.message
        self.open(
            Dialog(
                self.shell, say("trouble.failed" if failed else "trouble.ended"), items, None, text
            )
        )
        if self.shell.clock.simulated:
            self.shell.notify(status.message)

    def _use_keyboard(self) -> None:
        self.pilot.source.stop()
        self._input, self._trouble = "keyboard", None
        self.pilot = Pilot(
            replace(self.match.choice, input=self._input, locomotion=None),
            self.shell.inputs,
            self.shell.settings,
        )
        self.pilot.source.start()
        self.resume()
        self._hint()

    def _keep_score(self) -> None:
        match, rules, options = self.match, self.match.rules, self.match.rules.options
        if match.choice.autoplay:
            return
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

    def _show_results(self) -> None:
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
