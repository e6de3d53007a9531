"""Haunted House: find three keys and get out, while a ghost hunts you."""
