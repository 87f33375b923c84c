"""Keeping an exported CSV cell from becoming a formula, and reading it back as it was."""

import re

# A spreadsheet set to split at semicolons or tabs starts a cell after those too.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?='*[ "]*[=+\-@])""")
_GUARD = re.compile(r"""(^|[;\t\r\n])'(?='*[ "]*[=+\-@])""")


def guarded(cell: str) -> str:
    return _FORMULA.sub(r"\1'", cell)


def unguarded(cell: str) -> str:
    return _GUARD.sub(r"\1", cell)
