"""Panels in the 3D scene: the menu, settings, pause and results."""
