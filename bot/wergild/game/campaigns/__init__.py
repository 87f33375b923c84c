"""A server's whole game as one file, to move it to another server or host."""
