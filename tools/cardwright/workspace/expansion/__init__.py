"""expansion-check: was this card added without touching the engine?"""
