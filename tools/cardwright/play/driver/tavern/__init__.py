"""The driver of the tavern game."""
