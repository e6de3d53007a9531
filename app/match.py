"""One game from its first tick to its outcome, recorded if asked."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from app.choice import Choice
from app.recording import Checkpoint, Header, Recorder
from app.timing import FrameTimes
from games.events import Event, Outcome
from games.game import Rules, state_hash
from input.command import TICK, TICK_RATE, AvatarCommand
from input.errors import BadInputError


class Match:
    def __init__(self, choice: Choice, rules: Rules, notify: Callable[[str], None]) -> None:
        self.choice, self.rules = choice, rules
        self.outcome: Outcome | None = None
        self.command = AvatarCommand()  # the newest
        self.times = FrameTimes()
        self._notify = notify
        self._recorder: Recorder | None = None

    @property
    def seconds(self) -> float:
        return self.rules.ticks * TICK

    def record(self, path: Path) -> None:
        header = Header(
            game=self.choice.game,
            rules_version=self.choice.spec.rules_version,
            options=self.rules.options,
            map_hash=self.rules.map_hash,
        )
        try:
            self._recorder = Recorder(path, header)
        except OSError as error:
            raise BadInputError(f"Cannot record to {path}: {error.strerror}.") from error

    def tick(self, command: AvatarCommand) -> list[Event]:
        self.command = command
        if self._recorder:
            self._recorder.command(self.rules.ticks, command)
        events = self.rules.tick(command)
        if self.rules.outcome:
            self.end(self.rules.outcome)
        elif self.rules.ticks % TICK_RATE == 0:
            self._checkpoint()
        return events

    def end(self, outcome: Outcome) -> None:
        """Only the first outcome counts."""
        if self.outcome is None:
            self.outcome = outcome
            self._checkpoint()

    def report(self) -> dict[str, Any]:
        rules, options = self.rules, self.rules.options
        return {
            "game": self.choice.game,
            "outcome": str(self.outcome or Outcome.QUIT),
            "score": rules.score,
            "stars": rules.summary().stars,
            "seconds": round(self.seconds, 4),
            "distance_m": round(rules.avatar.distance, 3),
            "falls": rules.avatar.falls,
            "state_hash": state_hash(rules),
            "seed": options.seed,
            "level": options.level,
            "mode": options.mode,
            "difficulty": options.difficulty,
            "frame_ms": self.times.percentiles(),
        }

    def _checkpoint(self) -> None:
        if not (recorder := self._recorder):
            return
        hashed = state_hash(self.rules)
        try:
            recorder.checkpoint(
                Checkpoint(ticks=self.rules.ticks, state_hash=hashed, outcome=self.outcome)
            )
            if self.outcome is None:
                return
        except OSError as error:
            self._notify(f"Recording to {recorder.path} has stopped: {error.strerror}.")
        recorder.close()
        self._recorder = None
