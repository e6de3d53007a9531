"""Walking through a large world in a small room: Motion Compression and redirected walking."""
