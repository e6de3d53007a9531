"""The Kinect v2: one driver, above the real sensor or a simulated one."""
