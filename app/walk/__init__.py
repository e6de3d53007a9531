"""The command `walk`: a simulated walker follows a route inside a small room."""
