"""The heist, in which dice are the prize. Module 24 builds it."""
