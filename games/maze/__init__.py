"""Maze: a hedge maze in late sun."""
