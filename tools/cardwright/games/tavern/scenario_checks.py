"""What a tavern scenario can expect. A module adds a key by adding a row to a table here."""

from collections.abc import Callable
from typing import Any

from cardwright.course.levels import FULL_SET
from cardwright.games.tavern.scenario_setup import HERO, HEROES_SINCE
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.expectations import Checks, Key, names_in, seat_name, size_of, stat
from cardwright.play.views import SEATS, Located


def _stat(key: str) -> Callable[[Located], Any]:
    """A hero is on the board as far as a scenario can tell, but lacks some of a minion's stats."""
    of_a_card = stat(key)

    def read(found: Located) -> Any:
        # `get` raises for a key that the engine owes.
        if found.zone != HERO or found.card.get(key, ...) is not ...:
            return of_a_card(found)
        if key in ("attack", "keywords"):
            return 0 if key == "attack" else []
        raise Mismatch(f'a hero has no "{key}".', authoring=True)

    return read


CHECKS = Checks(
    card_keys={
        "zone": Key(lambda found: "board" if found.zone == HERO else found.zone),
        "controller": Key(lambda found: SEATS[found.player]),
        **{key: Key(_stat(key)) for key in ("attack", "health", "max_health", "cost")},
        "durability": Key(_stat("durability"), 14),
    },
    player_keys={
        "board": Key(names_in("board")),
        "hand": Key(names_in("hand")),
        "hand_size": Key(size_of("hand")),
        "deck_size": Key(size_of("deck"), 2),
        "mana": Key(lambda side: side["mana"], 3),
        "crystals": Key(lambda side: side["crystals"], 3),
        "health": Key(lambda side: side[HERO]["health"], HEROES_SINCE),
        "armor": Key(lambda side: side[HERO]["armor"], HEROES_SINCE),
        "attack": Key(lambda side: side[HERO].get("attack", 0), HEROES_SINCE),
        "weapon": Key(lambda side: side["weapon"] and side["weapon"]["name"], 14),
        "overload": Key(lambda side: side["overload"], 15),
        "secrets": Key(names_in("secrets"), 18),
        "attachments": Key(names_in("attachments"), 19),
    },
    moment={
        "winner": Key(lambda view: seat_name(view["winner"]), HEROES_SINCE, is_fact=False),
        "turn_seconds": Key(lambda view: view["turn_seconds"], FULL_SET, is_fact=False),
    },
    keywords={
        **{word: (12, word) for word in ("taunt", "charge")},
        "divine_shield": (13, "divineShield"),
        "immune": (13, "immune"),
        "frozen": (16, "frozen"),
        "stealth": (18, "stealth"),
        "windfury": (20, "windfury"),
        **{word: (FULL_SET, word) for word in ("cannotAttack", "elusive")},
    },
    keywords_of=_stat("keywords"),
)
