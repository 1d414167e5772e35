"""Grading elsewhere: an autograder for Gradescope, and a workflow for GitHub Actions."""
