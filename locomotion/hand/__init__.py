"""Steering by one hand in the air."""
