"""The words that no module teaches: what the rest of Classic and its expansions need."""
