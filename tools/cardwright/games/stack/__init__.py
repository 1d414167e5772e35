"""The stack game, in which spells can be answered. Module 23 builds it."""
