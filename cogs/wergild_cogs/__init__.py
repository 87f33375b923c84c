"""The slash commands: one cog for each family, and the cards that they show."""
