"""From whatever was handed in to a private copy of one workspace for each student."""
