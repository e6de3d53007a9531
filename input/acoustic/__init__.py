"""Finds the head from what four microphones on it hear of four loudspeakers."""
