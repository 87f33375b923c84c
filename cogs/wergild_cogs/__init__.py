"""The slash commands: one cog for each family, and the cards that they show."""

EXTENSIONS = (
    "wergild_cogs.desk.router",
    "wergild_cogs.desk.courier",
    "wergild_cogs.desk.scrolling",
    "wergild_cogs.attack",
    "wergild_cogs.character",
    "wergild_cogs.clock",
    "wergild_cogs.fight",
    "wergild_cogs.gear",
    "wergild_cogs.herb",
    "wergild_cogs.hp",
    "wergild_cogs.poison",
    "wergild_cogs.help",
    "wergild_cogs.log",
    "wergild_cogs.loot",
    "wergild_cogs.roll",
    "wergild_cogs.setup",
    "wergild_cogs.shop",
    "wergild_cogs.undo",
    "wergild_cogs.wallet",
    "wergild_cogs.wound",
)
