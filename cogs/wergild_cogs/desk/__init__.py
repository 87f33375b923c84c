"""What every cog shares: reading an interaction, answering it, and routing taps and forms."""
