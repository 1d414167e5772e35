"""Proving the course: its stages, drops, wrong engines and lessons.

A check is a function that yields one sentence for each problem that it finds.
"""
