"""Free roam on a Quake III map."""
