"""The club's statistics and standings."""
