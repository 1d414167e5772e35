"""Your engine. Its design is up to you: the tests see it only through harness.py."""
