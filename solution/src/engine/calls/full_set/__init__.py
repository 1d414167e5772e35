"""The calls that no module asks for."""
