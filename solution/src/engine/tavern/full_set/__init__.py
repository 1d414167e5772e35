"""The words that no module teaches, and that the rest of the Classic cards need."""
