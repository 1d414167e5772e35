"""A card-game rules engine: a kernel that knows no game, and rulesets on top of it."""
