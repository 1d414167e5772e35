"""The driver: a game as a test sees it, built on the calls of the harness contract."""
