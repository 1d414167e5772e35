"""The driver of the heist game."""
