"""A learner's workspace: its files, its record and its git history."""
