"""The routines that set each input up. Most follow from what the input provides."""

from app.choice import HEADSET
from hardware.acoustic.driver import Acoustic
from hardware.acoustic.survey import RoomSurvey
from hardware.combined import Combined
from hardware.fused import Fused
from hardware.imu.driver import Imu
from hardware.imu.survey import PoseSurvey
from hardware.psd.driver import Psd
from hardware.psd.survey import PanelSurvey
from input.actions.lessons import Lessons
from input.body import handedness
from input.fusion.walkabout import Walkabout
from input.hand_calibration import HandCalibration
from input.puppet_calibration import PuppetCalibration
from input.routine import Routine, StandStill
from input.skeleton import HEAD, ROOT
from input.source import Capability, SourceContext
from locomotion.in_place.technique import ARMS, NEEDS


def lessons_for(source: Combined, context: SourceContext) -> list[Routine]:
    """In which a player teaches their actions. None, for an input that senses no steps."""
    provides = source.provides
    if not any(need <= provides for need in NEEDS):
        return []
    trunk = not provides.isdisjoint({Capability.HEAD, Capability.ROOT})
    return [Lessons(trunk, provides >= ARMS, context.settings.left_handed)]


def routines_for(
    source: Combined, context: SourceContext, locomotion: str | None = None
) -> list[Routine]:
    """None, for an input that needs no setting up."""
    name, provides = source.kinds[0], source.provides
    puppet = PuppetCalibration(handedness(context.settings.left_handed)[0])
    if name == HEADSET:
        return [StandStill(HEAD, "calibrate.headset"), *([puppet] * (locomotion == "puppet"))]
    if isinstance(source.first, Psd):
        return [PanelSurvey(source.first)]
    if isinstance(source.first, Acoustic):
        return [RoomSurvey(source.first)]
    if isinstance(source.first, Fused):
        return [] if source.first.inertial else [Walkabout(source.first.network)]
    if isinstance(source.first, Imu):
        return [PoseSurvey(source.first)]
    routines: list[Routine] = []
    if Capability.ROOT in provides:
        routines.append(StandStill(ROOT, "calibrate.spot", name))
    armed = not provides.isdisjoint({Capability.LEFT_WRIST, Capability.RIGHT_WRIST})
    if Capability.MARKER in provides or (armed and Capability.ROOT in provides):
        routines.append(HandCalibration(handedness(context.settings.left_handed)[0]))
    if Capability.FINGERS in provides:
        routines.append(puppet)
    return routines
