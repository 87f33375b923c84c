"""The practice table: the real cogs on a simulated Discord, for newcomers and for the tests."""
