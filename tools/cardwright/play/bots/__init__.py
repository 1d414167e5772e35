"""Players that need only the harness contract, and so play alike on every correct engine."""
