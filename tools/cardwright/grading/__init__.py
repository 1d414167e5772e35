"""Grading a class: hand-ins come in, each is graded from a private copy, results go out."""
