"""The slash commands: one cog for each family, and the cards that they show."""

EXTENSIONS = (
    "wergild_cogs.desk.router",
    "wergild_cogs.desk.courier",
    "wergild_cogs.attack",
    "wergild_cogs.roll",
)
