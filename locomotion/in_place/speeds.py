"""How fast steps on the spot carry the avatar."""

TOP_SPEED = 3.2  # m/s, at a run
STEP_LENGTH = 1.15  # m
FIRST_STEP, SLOWEST_WALK, FASTEST_WALK = 1.4, 1.0, 2.7  # m/s


def walking_speed(cadence: float) -> float:
    """`cadence` is in steps a second, and is 0 or NaN until the second step."""
    return (
        max(SLOWEST_WALK, min(FASTEST_WALK, cadence * STEP_LENGTH)) if cadence > 0 else FIRST_STEP
    )
