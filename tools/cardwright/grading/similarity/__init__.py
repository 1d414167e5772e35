"""How much of an engine matches the reference or another student's. It is never worth points."""
