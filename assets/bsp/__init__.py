"""Reads Quake III maps (IBSP 46) and the archives that they come in. Lengths are in map units."""
