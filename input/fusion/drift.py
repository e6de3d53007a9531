"""The turn and shift that carry an inertial skeleton onto a seen one, by two Kalman filters.

Places on the floor are complex numbers, x + iy, so that a turn is a product.
"""

import cmath
import math
from collections.abc import Sequence

# A depth sensor's errors last for seconds, so these are densities: variance times duration.
PLACE_NOISE = 0.02  # m2 s
YAW_NOISE = 0.1  # rad2 s
# What dead reckoning gains in a second of walking.
PLACE_WANDER = 2e-4  # m2
CREEP_WANDER = 2e-6  # (m/s)2, of the steady part of its drift
YAW_WANDER = 2e-4  # rad2
CREEP = 0.01  # m/s, which that part is expected to be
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
        self._creep = self._apart = self._owed = 0j
        self._owed_yaw = 0.0
        self._turn = cmath.exp(1j * self.yaw)
        self._yaw_variance = math.pi**2 if before else FIRST_YAW
        self._covariance = (UNKNOWN_PLACE, 0.0, CREEP**2)  # place, both, creep; alike in x and y

    def corrected(self, place: complex) -> complex:
        return place * self._turn + self._shift

    def advance(self, dt: float, effort: float, pivot: complex) -> bool:
        """`effort` is 1 when walking and less at rest. Turns are about `pivot`, the player.

        Returns whether a correction was made at once.
        """
        walked = dt * effort
        place, both, creep = self._covariance
        self._covariance = (
            place + walked * (2 * both + walked * creep + PLACE_WANDER),
            both + walked * creep,
            creep + walked * CREEP_WANDER,
        )
        self._yaw_variance += walked * YAW_WANDER
        leap = abs(self._owed) > LEAP or abs(self._owed_yaw) > SPIN
        share = 1.0 if leap else 1 - math.exp(-dt / EASE_SECONDS)
        at = self.corrected(pivot) + self._owed * share + self._creep * walked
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
        place, both, creep = self._covariance
        place += DISTRUST * dt * (abs(self._apart) > FAR)
        total = place + PLACE_NOISE / dt
        self._owed += error * place / total
        self._creep += error * both / total
        left = 1 - place / total
        self._covariance = (place * left, both * left, creep - both * both / total)

        turn = sum((b - seen) * (a - felt).conjugate() for a, b in pairs)
        if abs(turn) > LEAST_SPAN:
            slant = math.remainder(cmath.phase(turn) - self.yaw - self._owed_yaw, math.tau)
            self.askew += (abs(slant) - self.askew) * recent
            self._yaw_variance += DISTRUST * dt * (self.askew > ASKEW)
            gain = self._yaw_variance / (self._yaw_variance + YAW_NOISE / dt)
            self._owed_yaw += slant * gain
            self._yaw_variance *= 1 - gain
