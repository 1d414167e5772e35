"""The tavern game: two heroes, their minions and their spells."""
