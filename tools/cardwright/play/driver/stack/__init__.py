"""The driver of the stack game."""
