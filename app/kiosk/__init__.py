"""Runs unattended at an exhibition: an attract loop, and one timed visit after another."""
