"""Scoring an engine on the unseen cases of a private seed."""
