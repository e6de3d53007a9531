"""The simulated rig of a headset that tracks bare hands."""
