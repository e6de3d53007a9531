"""A study's steps. Each is worked out from the log, so a crash resumes where it happened."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count

from app.choice import kinds_in
from app.panels.briefing import Reminder
from app.panels.controls import controls_hint
from app.panels.dialog import Dialog, Item
from app.panels.panel import Panel
from app.panels.rating import Rating
from app.panels.text_entry import TextEntry
from app.screens.foyer import Foyer
from app.screens.loading import Loading
from app.screens.screen import Screen
from app.screens.start import prepare_game
from app.shell import Shell
from app.study.lap import Lap
from app.study.log import PRACTICE, RUN, StudyLog, Trial
from app.study.plan import QUESTIONS, SCALE, Plan
from assets.wording import clock_text
from input.command import TICK

CODE_LENGTH, COMMENT_LENGTH = 24, 600
_CALM = 1.5  # s between the game and the first answer


class Procedure:
    def __init__(self, shell: Shell, plan: Plan, log: StudyLog) -> None:
        self._shell, self._plan, self._log, self._say = shell, plan, log, shell.say
        self._participant = ""
        self._stopped: set[tuple[int, str]] = set()  # phases that a participant cut short
        self._foyer: Foyer | None = None

    def welcome(self) -> None:
        """Offers the code of someone who was interrupted, or else the next free one."""
        known = self._log.participants(self._plan.name)
        taken = {code.casefold() for code in known}
        free = (code for code in (f"P{n:02}" for n in count(1)) if code.casefold() not in taken)
        code = [*known][-1] if known and not [*known.values()][-1] else next(free)
        texts = (self._say("study.code"), self._say("study.code_note"))
        self._show(
            partial(
                TextEntry,
                self._shell,
                *texts,
                code,
                CODE_LENGTH,
                self.enrol,
                fresh=True,
                back=self._quit,
            )
        )

    def enrol(self, code: str) -> None:
        shell, code = self._shell, " ".join(code.split())
        if not code:
            return
        source = "bot on " * shell.choice.autoplay + ",".join(kinds_in(shell.choice.input))
        self._log.enrol(self._plan, code, source)
        if self._log.next_trial(self._plan.name, code):
            self._participant = code
            self._step()
        else:
            shell.notify(self._say("study.taken", code=code))
            self.welcome()

    def _step(self) -> None:
        shell, say = self._shell, self._say
        trial = self._log.next_trial(self._plan.name, self._participant)
        if trial is None:
            items = [(say("study.next"), self.welcome), (say("menu.quit"), self._quit)]
            self._show(partial(Dialog, shell, say("study.thanks"), items, None))
        elif phase := self._phase(trial):
            self._explain(trial, phase)
        elif question := next((each for each in QUESTIONS if getattr(trial, each) is None), None):
            text, least, most = (
                say(f"study.{question}.{part}") for part in ("question", "least", "most")
            )
            answer, deaf = partial(self._answer, trial, question), _CALM * (self._foyer is None)
            self._show(partial(Rating, shell, text, least, most, SCALE, answer, deaf))
        else:
            texts = (say("study.comments"), say("study.comments_note"))
            done, typed = partial(self._finish, trial), partial(self._log.answer, trial, "comment")
            self._show(
                partial(TextEntry, shell, *texts, trial.comment, COMMENT_LENGTH, done, typed=typed)
            )

    def _left(self, trial: Trial, phase: str) -> float:
        if (trial.id, phase) in self._stopped or trial.sickness is not None:
            return 0.0
        if phase == PRACTICE and self._log.seconds(trial, RUN):
            return 0.0
        allowed = self._plan.practice_s if phase == PRACTICE else self._plan.run_s
        return allowed - self._log.seconds(trial, phase)

    def _phase(self, trial: Trial) -> str | None:
        return next((each for each in (PRACTICE, RUN) if self._left(trial, each) > TICK), None)

    def _explain(self, trial: Trial, phase: str) -> None:
        shell, say, technique = self._shell, self._say, trial.technique
        name, total = say(f"techniques.{technique}"), len(self._plan.techniques)
        choice = replace(shell.choice, locomotion=technique)
        how = controls_hint(shell, choice, choice.input, technique)
        task = say(f"study.{phase}", time=clock_text(round(self._left(trial, phase))))
        title = say("study.title", technique=name, place=trial.place, total=total)
        items: list[Item] = [(say(f"study.start_{phase}"), partial(self._play, trial, phase))]
        items.append((say("menu.quit"), self._quit))
        self._show(partial(Reminder, shell, title, items, None, choice, how, task))

    def _play(self, trial: Trial, phase: str) -> None:
        shell, seconds = self._shell, self._left(trial, phase)
        if seconds <= TICK:
            self._step()
            return
        match, pilot = prepare_game(shell, replace(shell.choice, locomotion=trial.technique))
        lap = partial(
            Lap,
            *(shell, match, pilot),
            phase=phase,
            seconds=seconds,
            save=partial(self._log.update_lap, self._log.begin_lap(trial, phase)),
            go_on=partial(self._play, trial, phase),
            stop=partial(self._stop, trial, phase),
        )
        self._foyer, shell.next_screen = None, partial(Loading, shell, match, lap, pilot)

    def _stop(self, trial: Trial, phase: str) -> None:
        self._stopped.add((trial.id, phase))
        self._step()

    def _answer(self, trial: Trial, question: str, value: int) -> None:
        self._log.answer(trial, question, value)
        self._step()

    def _finish(self, trial: Trial, _: str) -> None:
        self._log.answer(trial, "done", 1)
        self._step()

    def _show(self, panel: Callable[[], Panel]) -> None:
        def enter() -> Screen:
            self._foyer = Foyer(self._shell)
            self._foyer.open(panel())
            return self._foyer

        if self._foyer:
            self._foyer.open(panel())
        else:
            self._shell.next_screen = enter

    def _quit(self) -> None:
        self._shell.running = False
