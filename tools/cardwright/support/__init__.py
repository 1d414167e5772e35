"""Plumbing that knows nothing of cards or the course."""
