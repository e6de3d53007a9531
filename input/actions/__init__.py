"""Whole-body actions, from windows of features, by a classifier that a player can teach."""
