"""Wounds, poisons, their treatment, and time passing."""
