"""Wounds, poisons, remedies, and time passing over them."""
