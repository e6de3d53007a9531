"""Parkour: a marionette races through a toy town on a puppet theatre's stage."""
