"""`cardwright new`: starting something of the learner's own."""

import click


@click.group()
def new() -> None:
    """Start something of your own, from a small example that works."""
