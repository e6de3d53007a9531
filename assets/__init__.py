"""Levels, shaders, fonts and messages, and the code that builds meshes, textures and sounds."""
