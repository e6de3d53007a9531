"""A body table played back as if it were a sensor."""
