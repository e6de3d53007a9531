"""What a study compares, and in which order each participant meets the techniques."""

from dataclasses import dataclass

PRACTICE_SECONDS, RUN_SECONDS = 120.0, 600.0
QUESTIONS = ("sickness", "presence", "fun")
SCALE = range(1, 11)


@dataclass(frozen=True, slots=True)
class Plan:
    name: str
    game: str
    mode: str
    level: int
    difficulty: str
    seed: int
    techniques: tuple[str, ...]
    practice_s: float = PRACTICE_SECONDS
    run_s: float = RUN_SECONDS

    def order(self, participant: int) -> list[str]:
        """A row of a Williams square, for the participant who is this many from the first.

        Over as many participants as techniques, or twice as many if that is odd, each technique
        comes equally often in each place, and equally often straight after each other one.
        """
        count = len(self.techniques)
        steps = ((place + 1) // 2 if place % 2 else -place // 2 for place in range(count))
        row = [self.techniques[(step + participant) % count] for step in steps]
        return row[::-1] if count % 2 and participant // count % 2 else row
