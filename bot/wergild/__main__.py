"""`python -m wergild`, for when the `wergild` command is not on the PATH."""

from wergild.cli import app

app(prog_name="wergild")
