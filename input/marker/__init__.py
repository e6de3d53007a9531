"""Printed markers: where they are worn, and how a picture of them becomes a pose."""
