"""Wallets, loot, rewards and scheduled pay."""
