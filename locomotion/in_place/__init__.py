"""Walking on the spot."""
