"""Loot, rewards, and when and what a schedule pays."""
