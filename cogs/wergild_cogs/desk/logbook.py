"""The host's log line for each command, tap and form. It holds nothing that a user typed."""

import logging
from typing import Any

from wergild_cogs.desk.asking import Interaction

log = logging.getLogger(__name__)


def log_answer(interaction: Interaction, outcome: str, seconds: float, *, slow: bool) -> None:
    log.log(
        logging.WARNING if slow else logging.INFO,
        'server=%s command="%s" outcome=%s ms=%d interaction=%d%s',
        interaction.guild_id or "none",
        _command(interaction),
        outcome,
        seconds * 1000,
        interaction.id,
        " slow=true" if slow else "",
    )


def _command(interaction: Interaction) -> str:
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    data: Any = interaction.data
    # What follows a button's verb can be a user's own words.
    verb: str = data.get("custom_id", "").partition(":")[0]
    return verb or "unknown"
