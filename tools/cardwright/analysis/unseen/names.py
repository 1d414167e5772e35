"""Names for generated cards: easy to read and to tell apart, and no clue to what a card does."""

from collections.abc import Collection
from random import Random

_FIRST = """
Amber Ashen Bleak Brass Briar Chalk Cinder Clover Copper Crooked Dappled Dusky Elder Fallow Fern
Flint Gilded Gorse Hazel Heather Hollow Ivory Juniper Lichen Linden Marsh Meadow Misty Moss Nettle
Ochre Pewter Quarry Reed Rowan Russet Sable Sedge Slate Sorrel Tawny Thistle Umber Willow Yarrow
""".split()  # noqa: SIM905
_FOLK = """
Baker Bellman Brewer Carter Chandler Cobbler Cooper Drover Dyer Falconer Farrier Fletcher Forester
Glazier Herald Hosier Joiner Mason Mercer Miller Ostler Pedlar Piper Porter Potter Reeve Saddler
Sexton Tanner Thatcher Tinker Turner Verger Warden Weaver Wright
""".split()  # noqa: SIM905
_THINGS = """
Accord Anthem Bargain Beacon Charm Chorus Decree Draught Edict Emblem Errand Fable Favour Gambit
Hymn Lantern Ledger Lull Motto Oath Omen Pact Pledge Relay Riddle Rite Rumour Sigil Signal Summons
Tally Tide Token Vigil Wager Writ
""".split()  # noqa: SIM905


class Namer:
    def __init__(self, chance: Random, taken: Collection[str] = ()) -> None:
        self._chance, self._taken = chance, set(taken)

    def name(self, is_folk: bool) -> str:
        while True:
            second = self._chance.choice(_FOLK if is_folk else _THINGS)
            if (name := f"{self._chance.choice(_FIRST)} {second}") not in self._taken:
                self._taken.add(name)
                return name

    def release(self, name: str) -> None:
        self._taken.discard(name)


def as_keyword(name: str) -> str:
    return name[0].lower() + name[1:].replace(" ", "")
