"""One package a game, and beside them what games share. Rules import no Panda3D."""
