"""The most that a character can hold, whether typed or brought in a file."""

MAX_BYTES = 2**20
MAX_GEAR = 500
MAX_SCORE = 500
MAX_HIT_POINTS = 5_000
PERCENTS = (-999, 999)


def oversized(text: str) -> bool:
    return len(text) > MAX_BYTES or len(text.encode()) > MAX_BYTES
