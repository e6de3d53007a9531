"""Several simulated Kinects, evenly spaced round the spot, each read by a driver of its own."""

import math

import numpy as np

from hardware.fused import Fused
from hardware.kinect.driver import Kinect
from hardware.kinect.options import RigOptions, kinect_options
from hardware.kinect.rig import SimulatedSensor
from hardware.kinect.sensor import FRAME_RATE
from hardware.kinect.vantage import Misreading, Vantage
from input.fusion.network import MOST_SENSORS
from input.fusion.placement import Placement, stored
from input.source import Source, SourceContext

NAME = "sim-kinect"
DISTANCE = 3.5  # m from the centre, at which the paper's platform just fits across each one's view
RADIUS = 2.2  # m from the centre within which someone can become the player


def open_rig(argument: str, context: SourceContext) -> Source:
    """One sensor, unless more are asked for or inertial sensors are worn for walking about."""
    options = kinect_options(RigOptions, NAME, argument, context)
    if "sim-imu" in context.company and "sensors" not in options.model_fields_set:
        options = options.model_copy(update={"sensors": MOST_SENSORS})
    if options.sensors == 1:
        return Kinect(SimulatedSensor(options, context), options, context)
    return _ring(options, context)


def _ring(options: RigOptions, context: SourceContext) -> Fused:
    """Until it is calibrated, each sensor is taken to stand exactly where it was meant to."""
    given = options.model_dump(include=options.model_fields_set)
    fixed = {"x": 0.0, "y": 0.0, "marker": False, "eager": True}
    options = RigOptions.model_validate({"distance": DISTANCE, "radius": RADIUS} | given | fixed)
    chance = np.random.default_rng(options.seed)
    shared = Misreading(chance, options.steady)
    sensors: dict[str, Source] = {}
    placements = {}
    for index in range(options.sensors):
        name, share = f"{NAME} {index + 1}/{options.sensors}", index / options.sensors
        planned = Placement(yaw=math.remainder(math.tau * share, math.tau))
        vantage = Vantage(planned, shared, chance, share / FRAME_RATE)
        own = options.model_copy(update={"seed": int(chance.integers(1 << 32))})
        sensors[name] = Kinect(SimulatedSensor(own, context, vantage), own, context)
        placements[name] = stored(context.calibration, name) or planned
    return Fused(sensors, placements, context.clock)
