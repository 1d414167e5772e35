"""Reaching an engine through the harness contract, in this process or in a child."""
