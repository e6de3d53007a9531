"""The finger puppet: two fingers are its legs, and the wrist or the head turns it."""
