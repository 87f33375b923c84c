"""Attacks, fights and their boards."""
