"""The one way that a rule or a use case says no."""


class Refusal(Exception):
    """Nothing was changed. The message says what was wrong and what to do instead.

    The message is plain text and may quote what the user typed: whoever shows it escapes it.
    """
