"""Views of an input at work: its raw signal, its Body, and the simulated performer."""
