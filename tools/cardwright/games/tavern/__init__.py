"""The tavern game: minions, spells and heroes. Modules 01 to 22 build it."""
