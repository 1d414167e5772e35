"""The dice of a generated heist position."""

from random import Random

from cardwright.play.views import PLAYERS
from cardwright.support.json_values import Json

_SIZES = (4, 6, 8, 10, 12, 20)


def _add_dice(setup: Json, chance: Random) -> None:
    for seat in PLAYERS:
        setup[seat] |= {"supply": [], "haul": []}
    for owner, rival in (PLAYERS, PLAYERS[::-1]):
        sizes = chance.sample(_SIZES, chance.randint(3, 6))
        unrolled = chance.randint(0, 2)
        setup[owner]["supply"] = sorted(sizes[:unrolled])
        for sides in sizes[unrolled:]:
            # The ends of a die are where adjusting it is clamped.
            value = chance.choice([1, sides, *chance.choices(range(1, sides + 1), k=2)])
            haul = setup[rival if chance.random() < 0.3 else owner]["haul"]
            haul.insert(
                chance.randint(0, len(haul)), {"owner": owner, "sides": sides, "value": value}
            )


FINISH_SETUP = _add_dice
