"""The exchange, fumbles and rounds."""
