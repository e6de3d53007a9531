"""Setting inputs up: the routines for each, and where their results are kept."""
