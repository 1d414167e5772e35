"""The course's games, a folder each. `course/registry.py` finds them.

A folder's `game.toml` is all that a game needs. docs/reference/games.md lists its keys, and
course-games.md there lists the files beside it that replace a default.
"""
