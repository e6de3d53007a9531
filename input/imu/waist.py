"""The waist's position: its own accelerometer, corrected by where the feet say that it is."""

from input.pose import ZERO, Vec3, add, sub

SENSED, UNSENSED = 0.15, 2.0  # m/s of doubt that a second adds, with an accelerometer and without


class WaistFilter:
    """A Kalman filter of position and velocity. The three axes share one covariance."""

    def __init__(self, position: Vec3) -> None:
        self.position, self.velocity = position, ZERO
        self._covariance = (0.0, 0.0, 0.0)  # of position, of both, and of velocity

    def update(self, acceleration: Vec3 | None, measured: Vec3, spread: float, dt: float) -> None:
        """`spread` is the standard deviation of `measured`, in m."""
        velocity = add(self.velocity, acceleration or ZERO, dt)
        position = add(self.position, velocity, dt)
        place, both, speed = self._covariance
        place += dt * (2 * both + dt * speed)
        both += dt * speed
        speed += dt * (SENSED if acceleration else UNSENSED) ** 2
        surprise, total = sub(measured, position), place + spread**2
        self.position = add(position, surprise, place / total)
        self.velocity = add(velocity, surprise, both / total)
        kept = 1 - place / total
        self._covariance = (place * kept, both * kept, speed - both * both / total)
