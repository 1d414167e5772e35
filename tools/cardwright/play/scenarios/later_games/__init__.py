"""What the scenario format has for the stack game and the heist."""
