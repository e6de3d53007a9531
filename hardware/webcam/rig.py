"""The webcam's simulated rig: pictures of the performer, who wears the printed props."""

from collections.abc import Callable, Sequence

from hardware.camera.simulated import SimulatedCamera
from hardware.stopwatch import booked_apart
from hardware.webcam.feed import Deliver, Frame, Shutter
from hardware.webcam.options import Options
from input.body import handedness
from input.marker.camera import FIELD_OF_VIEW
from input.marker.layout import Prop, cuff, forehead, plain
from input.source import READY, Health, SourceContext, Status

RATE = 30.0  # Hz

# What may follow `sim-webcam:`, and what is then worn, given the main side, the other and the size.
OUTFITS: dict[str, Callable[[str, str, float], Sequence[Prop]]] = {
    "": lambda main, other, size: (cuff(main, size), cuff(other, size), forehead(size)),
    "cuff": lambda main, _, size: (cuff(main, size),),
    "plain": lambda main, _, size: (plain(main, size),),
}

_NOBODY = Status(Health.FAILED, "The simulated webcam has no performer to look at.")


class PerformedFeed:
    def __init__(self, outfit: str, options: Options, context: SourceContext) -> None:
        self._outfit, self._options, self._context = OUTFITS[outfit], options, context
        self._shutter = Shutter(RATE)
        self._running: tuple[SimulatedCamera, Deliver] | None = None

    def start(self, deliver: Deliver) -> None:
        # The true lens is fixed, so that a wrong setting or calibration has its real effect.
        true = self._options.model_copy(update={"focal": None, "field_of_view": FIELD_OF_VIEW})
        self._running = SimulatedCamera(true.lens(*true.resolution)), deliver

    def stop(self) -> None:
        self._running = None

    @booked_apart
    def tick(self) -> None:
        now, person = self._context.clock.now(), self._context.person
        if self._running and person and self._shutter.due(now):
            rig, deliver = self._running
            sides = handedness(self._context.settings.left_handed)
            fetch = rig.expose(now, person.joints, self._outfit(*sides, self._options.marker_size))
            deliver(lambda: Frame(now, rig.camera.width, rig.camera.height, fetch))

    def status(self) -> Status:
        return READY if self._context.person else _NOBODY
