"""Unseen cards: cases made from a game's schema, to be played as the reference does."""
