"""Surprise drops: private cards that every engine must play as the reference does."""
