"""Four speakers and four microphones on one audio interface, and a simulated room for them."""
