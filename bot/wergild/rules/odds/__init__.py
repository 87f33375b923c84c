"""Exact chances, as fractions. Nothing here is sampled."""
