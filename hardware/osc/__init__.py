"""Trackers that speak OSC over UDP, as VRChat or the VMC protocol has it."""
