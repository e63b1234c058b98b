"""`game.toml` and its tables, as a validated and immutable kit."""
