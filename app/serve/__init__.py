"""The command `serve`: inputs and Motion Compression, for other machines and programs."""
