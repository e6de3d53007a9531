"""What the frame loop runs: the menu, the wait while a game bakes, and play."""
