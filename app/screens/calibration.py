"""Guides the set-up of one input through its routines, and saves what they measure."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from app.calibration import psd
from app.calibration.routines import lessons_for, routines_for
from app.choice import HEADSET
from app.monitor.pulse import Pulse
from app.panels.controls import input_name
from app.panels.guide import Guide
from app.screens.screen import RECONNECT_SECONDS, Screen
from app.shell import Shell
from hardware.combined import Combined
from hardware.imu.survey import PoseSurvey
from hardware.person import Person
from hardware.psd.survey import PanelSurvey
from hardware.table import open_sources
from input.body import Body
from input.errors import BadInputError
from input.posture import Posture
from input.routine import Routine
from input.source import Capability, Health

GIVE_UP_SECONDS = 600.0  # on the simulated clock, where nobody can cancel


class Calibration(Screen):
    def __init__(
        self,
        shell: Shell,
        name: str,
        leave: Callable[[], None],
        plot: Path | None = None,
        teach: bool = False,
    ) -> None:
        """Making it starts nothing. The input is read with no earlier calibration.

        With `teach` it is read as it is in a game, and the player teaches it their actions.
        """
        super().__init__(shell)
        settings = shell.settings
        self._person = Person(settings.simulated_height, settings.seated, settings.left_handed)
        context = replace(shell.context_for(name) if teach else shell.inputs, person=self._person)
        self.source: Combined = open_sources(name, context)
        self.routines = (
            lessons_for(self.source, context)
            if teach
            else routines_for(self.source, context, shell.choice.locomotion)
        )
        self.outcome: str | None = None  # what to tell the player, once it is over
        self.saved = False
        self.survey = next((each for each in self.routines if isinstance(each, PanelSurvey)), None)
        self.report: psd.Report | None = None  # of the survey
        self._name, self._leave, self._plot, self._teach = name, leave, plot, teach
        self._pulse, self._retry_at, self._body = Pulse(), 0.0, Body(0.0)

    def begin(self) -> "Calibration":
        shell, say = self.shell, self.shell.say
        self.enter_lobby()
        title = say(
            "menu.teach" if self._teach else "calibrate.title", input=input_name(shell, self._name)
        )
        steps = sum(each.steps for each in self.routines)
        self._guide = Guide(shell, title, steps, self._leave, self.survey)
        self.open(self._guide)
        self.source.start()
        if not self.routines:
            self._finish(say("calibrate.nothing"))
        return self

    def poll(self) -> None:
        self.shell.inputs.desk.take()
        samples, now = self.source.poll(), self.shell.clock.now()
        self._pulse.hear(samples, now)
        before = self._steps_done
        for body in samples:
            self._body = body
            if self._routine:
                self._routine.observe(body)
        if self._steps_done != before:
            self.shell.sounds.play("star")
        if not (self.outcome or self._routine):
            self._save()
        if self.outcome or self.shell.display.worn:  # Until then a raised hand is not pointing.
            self.remote.work(samples)
        if self.source.status().health is Health.FAILED and now >= self._retry_at:
            self._retry_at = now + RECONNECT_SECONDS
            self.source.reconnect()

    def tick(self) -> None:
        shell, routine = self.shell, self._routine
        if Capability.PERFORMER in self.source.provides:
            self._person.move(routine.posture if routine else Posture())
        stuck = self.source.status().health is Health.ENDED or self._person.t > GIVE_UP_SECONDS
        if self.outcome or stuck:
            super().tick()
        if self.outcome and not shell.display.draws:
            self._leave()

    def show(self, dt: float) -> None:
        guide, say, routine = self._guide, self.shell.say, self._routine
        if self.shell.display.draws:
            if guide.view.due(dt) and not self.report:
                guide.view.show(self.source.signal(), self._body)
            prompt = routine and say(routine.message, **self.survey.values if self.survey else {})
            message = self.outcome or say.status(self.source.status().message) or prompt
            done = self._steps_done + (routine.progress if routine else 0.0)
            guide.tell(message or "", done, say("monitor.pulse", **self._pulse.figures()))
        super().show(dt)

    def close(self) -> None:
        super().close()
        self.source.stop()

    @property
    def _routine(self) -> Routine | None:
        return next((each for each in self.routines if each.step < each.steps), None)

    @property
    def _steps_done(self) -> int:
        return sum(each.step for each in self.routines)

    def _save(self) -> None:
        shell, name = self.shell, self.source.kinds[0]
        tables = {key: table for each in self.routines for key, table in each.tables.items()}
        if name == HEADSET and not self._teach:
            shell.presence.recentre()
            shell.presence.measure_height()
        try:
            if self.survey:
                taken = self.survey.taken
                self.report = psd.from_readings(shell, name, taken, self._plot)
                self._guide.show_picture(self.report.plot)
            elif tables:
                shell.calibrations.save(name, tables)
        except (BadInputError, OSError) as error:
            self._finish(str(error))
        else:
            self.saved = True
            self._finish(self.report.text if self.report else self._farewell())

    def _farewell(self) -> str:
        say, first = self.shell.say, self.routines[0]
        if isinstance(first, PoseSurvey):
            places = ", ".join(say(f"calibrate.imu_at_{place}") for place in first.places)
            return say("calibrate.imu_saved", places=places)
        return say("calibrate.saved")

    def _finish(self, outcome: str) -> None:
        self.outcome = outcome
        self._guide.finished = True
        self._guide.refresh()
