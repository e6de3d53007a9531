"""Feeds a recording's commands to fresh rules, and says where the result departs from it."""

from collections import deque
from collections.abc import Callable

from app.choice import Choice
from app.match import Match
from app.recording import Checkpoint, Recording
from games.events import Outcome
from games.game import state_hash
from input.command import TICK_RATE, AvatarCommand
from input.errors import BadInputError

_TOP_SPEEDS = (0.1, 50.0)  # m/s


class Playback:
    def __init__(self, recording: Recording, notify: Callable[[str], None]) -> None:
        self._notify, self._name = notify, recording.path.name
        header, options = recording.header, recording.header.options
        if not _TOP_SPEEDS[0] <= options.top_speed <= _TOP_SPEEDS[1]:
            raise BadInputError(
                f"{recording.path} is damaged: its top speed is {options.top_speed}."
            )
        choice = Choice(
            header.game,
            seed=options.seed,
            level=options.level,
            mode=options.mode,
            difficulty=options.difficulty,
            map_file=options.map_file,
            switches=options.switches,
        )
        if options.mode != choice.mode_name:
            raise BadInputError(f"{recording.path} is damaged: it names no mode.")
        self.match = Match(choice, choice.spec.rules(options), notify)
        self._seconds = recording.seconds()
        self._commands: deque[AvatarCommand] = deque()
        self._checkpoint: Checkpoint | None = None
        self._departed = False
        version = choice.spec.rules_version
        if (header.rules_version, header.tick_rate) != (version, TICK_RATE):
            notify(
                f"{self._name} was recorded under version {header.rules_version} of the rules, and "
                f"these are version {version}. It may play out differently."
            )
        elif header.map_hash != self.match.rules.map_hash:
            notify(f"{self._name} was recorded on a different map. It may play out differently.")
        self.advance()

    def command(self) -> AvatarCommand:
        return self._commands.popleft()

    def advance(self) -> None:
        """After each tick: check what is due, and have a command ready or end the match."""
        match = self.match
        while not self._commands:
            if checkpoint := self._checkpoint:
                if checkpoint.state_hash != state_hash(match.rules) and not self._departed:
                    self._departed = True
                    self._notify(
                        f"The replay has departed from {self._name} by {match.seconds:.0f} s."
                    )
                if checkpoint.outcome:
                    # A win or a loss is for the rules to declare, never the file.
                    match.end(
                        Outcome.QUIT if checkpoint.outcome is Outcome.QUIT else Outcome.TIMEOUT
                    )
            if match.outcome:
                return
            second = next(self._seconds, None)
            if second is None:
                self._notify(f"{self._name} is cut short or damaged after {match.seconds:.0f} s.")
                match.end(Outcome.QUIT)
                return
            self._commands, self._checkpoint = second
