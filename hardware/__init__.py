"""One package a device: its wire format, its driver and its simulated rig."""
