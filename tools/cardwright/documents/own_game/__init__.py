"""Checking the files that define a learner's own game."""
