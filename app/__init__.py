"""Wires inputs, techniques and games together, and shows them. Nothing imports this."""
