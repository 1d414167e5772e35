"""One self-contained page that steps through a scenario, a capture or a failing test."""
