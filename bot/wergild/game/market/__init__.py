"""Gear, and the shop that sells, mends and makes it."""
