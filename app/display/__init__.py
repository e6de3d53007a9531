"""Displays: where frames go, and where keys and the pointer come from."""
