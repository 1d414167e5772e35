"""The calls of the harness contract after module 01, in a file for each group."""
