"""Xsens and WitMotion inertial sensors on serial ports, and a simulated suit of them."""
