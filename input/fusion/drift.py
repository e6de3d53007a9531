"""The turn and shift that carry an inertial skeleton onto a seen one, by two Kalman filters.

Places on the floor are complex numbers, x + iy, so that a turn is a product.
"""

import cmath
import math
from collections.abc import Sequence

# A depth sensor's errors last for seconds, so these are densities: variance times duration.
PLACE_NOISE = 0.02  # m2 s
YAW_NOISE = 0.1  # rad2 s
# Most drift is *slip*: each step is felt a little too long or to one side. It is a complex share of
# the step, so that it turns with the walker, and goes on when a belt holds them in one place.
SLIP = 0.05  # that is expected
# What the variances gain in a metre of walking.
PLACE_WANDER = 3e-4  # m2
SLIP_WANDER = 1e-4
YAW_WANDER = 3e-4  # rad2
RESTING = 0.05  # m/s of walking that standing is worth
UNKNOWN_PLACE, FIRST_YAW = 1.0, 0.02  # m2 and rad2, at the start

DOUBT_SECONDS = 0.5  # over which disagreement is averaged
FAR, ASKEW = 0.22, 0.6  # m and rad of it that depth's own errors do not explain
DISTRUST = 0.3  # m2 or rad2 a second by which the estimate is then doubted
EASE_SECONDS = 0.25  # over which a correction is spread, so that it does not look like a step
LEAP, SPIN = 0.6, 1.0  # m and rad: a larger one is made at once
LEAST_SPAN = 0.01  # m2, that the joints must cover to show a direction


class Drift:
    def __init__(self, before: "Drift | None" = None) -> None:
        """At first the player is taken to face the screen. `before` is a guess with no weight."""
        self.yaw: float = before.yaw if before else 0.0
        self.askew = math.pi if before else ASKEW  # rad by which the two have lately disagreed
        self._shift: complex = before._shift if before else 0j
        self._slip = self._apart = self._owed = 0j
        self._owed_yaw = 0.0
        self._turn = cmath.exp(1j * self.yaw)
        self._yaw_variance = math.pi**2 if before else FIRST_YAW
        self._covariance = (UNKNOWN_PLACE, 0j, SLIP**2)  # of the shift, of both, of the slip

    def corrected(self, place: complex) -> complex:
        return place * self._turn + self._shift

    def advance(self, dt: float, step: complex, pivot: complex) -> bool:
        """The player, who is at `pivot`, has made `step` over the ground. Both are as felt.

        Returns whether a correction was made at once.
        """
        step *= self._turn
        walked = abs(step) + RESTING * dt
        place, both, slip = self._covariance
        place += 2 * (step.conjugate() * both).real + abs(step) ** 2 * slip + walked * PLACE_WANDER
        self._covariance = (place, both + step * slip, slip + walked * SLIP_WANDER)
        self._yaw_variance += walked * YAW_WANDER
        leap = abs(self._owed) > LEAP or abs(self._owed_yaw) > SPIN
        share = 1.0 if leap else 1 - math.exp(-dt / EASE_SECONDS)
        at = self.corrected(pivot) + self._owed * share + self._slip * step
        self.yaw += self._owed_yaw * share
        self._owed *= 1 - share
        self._owed_yaw *= 1 - share
        self._turn = cmath.exp(1j * self.yaw)
        self._shift = at - pivot * self._turn
        return leap

    def observe(self, dt: float, pairs: Sequence[tuple[complex, complex]]) -> None:
        """The same joints at the same moment, by dead reckoning and as seen. `dt` is a frame."""
        felt = sum(each for each, _ in pairs) / len(pairs)
        seen = sum(each for _, each in pairs) / len(pairs)
        recent = min(1.0, dt / DOUBT_SECONDS)

        error = seen - self.corrected(felt) - self._owed
        self._apart += (error - self._apart) * recent
        place, both, slip = self._covariance
        place += DISTRUST * dt * (abs(self._apart) > FAR)
        total = place + PLACE_NOISE / dt
        self._owed += error * place / total
        self._slip += error * both.conjugate() / total
        left = 1 - place / total
        self._covariance = (place * left, both * left, slip - abs(both) ** 2 / total)

        turn = sum((b - seen) * (a - felt).conjugate() for a, b in pairs)
        if abs(turn) > LEAST_SPAN:
            slant = math.remainder(cmath.phase(turn) - self.yaw - self._owed_yaw, math.tau)
            self.askew += (abs(slant) - self.askew) * recent
            self._yaw_variance += DISTRUST * dt * (self.askew > ASKEW)
            gain = self._yaw_variance / (self._yaw_variance + YAW_NOISE / dt)
            self._owed_yaw += slant * gain
            self._yaw_variance *= 1 - gain
