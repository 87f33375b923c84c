"""The table that tests play at, and the faults that fail any test played there."""
