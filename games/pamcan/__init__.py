"""paMCan: eat every pill in a neon maze, in first person, while four ghosts hunt you."""
