"""Treadmills: a simulated platform, our serial protocol, and Bertec's."""
