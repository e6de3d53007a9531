"""MCQuake: a food fight in a student cafeteria, and Quake III maps to roam."""
