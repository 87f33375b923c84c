"""Wergild: a Discord dice-and-rules bot for d100 games."""
