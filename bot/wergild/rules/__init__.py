"""The rules of the game: pure, synchronous, and usable with no bot or database."""
