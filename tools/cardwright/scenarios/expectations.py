"""Checking what a scenario expects. A module adds a key by adding a row to a table here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardwright.course.contract import ID_FIELDS, contract_through
from cardwright.course.modules import FULL_SET, layer_name
from cardwright.driver.views import Located, locate
from cardwright.scenarios.differences import require_same_log, shown
from cardwright.scenarios.results import Json, Mismatch, require
from cardwright.scenarios.table import HERO, HEROES_SINCE, LOG_SINCE, PLAYERS, Table


class CardKey(NamedTuple):
    since: int
    read: Callable[[Located], Any]


class PlayerKey(NamedTuple):
    since: int
    read: Callable[[Json], Any]


def _stat(key: str) -> Callable[[Located], Any]:
    def read(found: Located) -> Any:
        if key in found.card or found.zone in ("hand", "board", "weapon"):
            return found.card[key]
        if found.zone == HERO:
            if key == "attack":
                return found.card.get("attack", 0)
            raise Mismatch(f'a hero has no "{key}".', authoring=True)
        message = f'{found.card["name"]} is in the {found.zone}, where it has no "{key}".'
        raise Mismatch(message, "board or hand", found.zone)

    return read


def _names(zone: str) -> Callable[[Json], Any]:
    return lambda side: [card["name"] for card in side[zone]]


CARD_KEYS = {
    "zone": CardKey(1, lambda found: "board" if found.zone == HERO else found.zone),
    "controller": CardKey(1, lambda found: PLAYERS[found.player]),
    **{key: CardKey(1, _stat(key)) for key in ("attack", "health", "max_health", "cost")},
    "durability": CardKey(14, _stat("durability")),
}
PLAYER_KEYS = {
    "board": PlayerKey(1, _names("board")),
    "hand": PlayerKey(1, _names("hand")),
    "hand_size": PlayerKey(1, lambda side: len(side["hand"])),
    "deck_size": PlayerKey(2, lambda side: len(side["deck"])),
    "mana": PlayerKey(3, lambda side: side["mana"]),
    "crystals": PlayerKey(3, lambda side: side["crystals"]),
    "health": PlayerKey(4, lambda side: side[HERO]["health"]),
    "armor": PlayerKey(4, lambda side: side[HERO]["armor"]),
    "attack": PlayerKey(4, lambda side: side[HERO].get("attack", 0)),
    "weapon": PlayerKey(14, lambda side: side["weapon"] and side["weapon"]["name"]),
    "overload": PlayerKey(15, lambda side: side["overload"]),
    "secrets": PlayerKey(18, _names("secrets")),
    "attachments": PlayerKey(19, _names("attachments")),
}
# What `has` and `lacks` may list -> the module whose view first shows it.
KEYWORDS = {
    **{"taunt": 12, "charge": 12, "divine_shield": 13, "immune": 13},
    **{"frozen": 16, "stealth": 18, "windfury": 20},
    **{"cannotAttack": FULL_SET, "elusive": FULL_SET},
}
_SPELT_IN_THE_VIEW = {"divine_shield": "divineShield"}


def check_all(table: Table, expectations: list[Json]) -> None:
    for expectation in expectations:
        subject = next((key for key in _SUBJECTS if key in expectation), None)
        if subject is None:
            raise Mismatch(f"{shown(expectation)} has no subject.", authoring=True)
        keys = {key: value for key, value in expectation.items() if key != subject}
        _SUBJECTS[subject](table, expectation[subject], keys)


def _check_card(table: Table, reference: str, keys: Json) -> None:
    if keys == {"zone": None} and locate(table.view(), table.resolve(reference)) is None:
        return
    found = table.find(reference)
    # The zone comes first: a card in the wrong one explains any other difference.
    for key in sorted(keys, key=lambda key: key != "zone"):
        if key in ("has", "lacks"):
            _check_keywords(table, reference, found, keys[key], wanted=key == "has")
            continue
        row = CARD_KEYS.get(key)
        require(f'a card\'s "{key}"', row.since if row else None, table.module)
        _compare(f"{reference}'s {key}", keys[key], CARD_KEYS[key].read(found))


def _check_keywords(
    table: Table, reference: str, found: Located, words: list[str], wanted: bool
) -> None:
    for word in words:
        require(f'the keyword "{word}"', KEYWORDS.get(word), table.module)
        has = found.card.get("keywords", []) if found.zone == HERO else _stat("keywords")(found)
        if (_SPELT_IN_THE_VIEW.get(word, word) in has) != wanted:
            expected = f"{'have' if wanted else 'lack'} {word}"
            raise Mismatch(f"{reference} should {expected}, but has {shown(has)}.", expected, has)


def _check_player(table: Table, player: str, keys: Json) -> None:
    side = table.view()["players"][PLAYERS.index(player)]
    for key, expected in keys.items():
        row = PLAYER_KEYS.get(key)
        require(f'a player\'s "{key}"', row.since if row else None, table.module)
        _compare(f"{player}'s {key}", expected, PLAYER_KEYS[key].read(side))


def _check_winner(table: Table, expected: str | None, keys: Json) -> None:
    require('"winner"', HEROES_SINCE, table.module)
    winner = table.view()["winner"]
    _compare("the winner", expected, PLAYERS[winner] if isinstance(winner, int) else winner)


def _check_clock(table: Table, expected: int | None, keys: Json) -> None:
    require('"turn_seconds"', FULL_SET, table.module)
    _compare("the turn clock", expected, table.view()["turn_seconds"])


def _check_log(table: Table, events: list[Json], keys: Json) -> None:
    require('"log"', LOG_SINCE, table.module)
    actual = table.log()
    expected = [_as_logged(table, event) for event in events]
    # A field that the scenario leaves out may be anything.
    for index, (wanted, got) in enumerate(zip(expected, actual, strict=False)):
        if wanted["event"] == got["event"]:
            expected[index] = got | wanted
    require_same_log(expected, actual, table.view(), "the log differs")


def _as_logged(table: Table, event: Json) -> Json:
    kind = event["event"]
    fields = contract_through(table.module).events.get(kind)
    if fields is None:
        message = f'"{kind}" is not a public event in {layer_name(table.module)}.'
        raise Mismatch(message, authoring=True)
    logged: Json = {"event": kind}
    for key, value in event.items():
        if key != "event" and key not in fields:
            message = f'{kind} has no field "{key}". Its fields are {", ".join(fields)}.'
            raise Mismatch(message, authoring=True)
        if key in ID_FIELDS:
            logged[key] = table.resolve(str(value))
        else:
            logged[key] = PLAYERS.index(value) if value in PLAYERS else value
    return logged


def _compare(what: str, expected: Any, actual: Any) -> None:
    if actual != expected:
        message = f"{what} should be {shown(expected)}, but is {shown(actual)}."
        raise Mismatch(message, expected, actual)


_SUBJECTS: dict[str, Callable[[Table, Any, Json], None]] = {
    "card": _check_card,
    "player": _check_player,
    "winner": _check_winner,
    "turn_seconds": _check_clock,
    "log": _check_log,
}
