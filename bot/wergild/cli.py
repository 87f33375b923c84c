"""The `wergild` command."""

from typing import NoReturn

import typer

from wergild.service import run_until_stopped, serve, start_logging
from wergild.settings import StartError, load_settings

# Typer's own tracebacks can show local variables, and so the token.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def wergild() -> None:
    """A Discord dice-and-rules bot for d100 games."""


@app.command()
def run() -> None:
    """Run the bot, with DISCORD_TOKEN from the environment or from .env."""
    try:
        settings = load_settings()
        start_logging(settings)
        run_until_stopped(lambda: serve(settings))
    except StartError as error:
        _fail(str(error))


def _fail(reason: str) -> NoReturn:
    typer.echo(reason, err=True)
    raise typer.Exit(1)
