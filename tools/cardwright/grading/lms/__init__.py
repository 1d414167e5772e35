"""Merging scores into the instructor's own export from Canvas or Moodle."""
