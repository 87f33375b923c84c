"""Tables for `str.translate` that make a phone's or a word processor's signs ordinary.

Unicode's own compatibility folding will not do where figures matter: it reads 1d6² as 1d62.
"""

DASHES = str.maketrans("−‐‑‒–—", "------")
FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
