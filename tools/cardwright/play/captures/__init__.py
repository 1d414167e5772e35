"""Whole games as files: recording them, hashing them, and playing them again on any engine."""
