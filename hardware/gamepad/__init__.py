"""Gamepads, through Panda3D."""
