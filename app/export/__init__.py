"""The command `export`: what a player must print, show or play for an input to sense."""
