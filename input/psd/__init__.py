"""From the currents of two position-sensitive detectors to the places of flashing markers."""
