"""`balance`: a randomised experiment that measures what each card does to the win rate."""
