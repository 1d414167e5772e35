"""Checking what a scenario expects. A module adds a key by adding a row to a table here."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cardwright.course.contract import ID_FIELDS, contract_through
from cardwright.course.modules import FULL_SET, layer_name
from cardwright.play.driver.views import Located, View, locate
from cardwright.play.scenarios.differences import require_same_log, shown
from cardwright.play.scenarios.results import Json, Mismatch, require
from cardwright.play.scenarios.table import HERO, HEROES_SINCE, LOG_SINCE, SEATS, Table


class CardKey(NamedTuple):
    since: int
    read: Callable[[Located], Any]


class PlayerKey(NamedTuple):
    since: int
    read: Callable[[Json], Any]


class Checks(NamedTuple):
    """What one game's scenarios can expect."""

    card_keys: Mapping[str, CardKey]
    player_keys: Mapping[str, PlayerKey]
    keywords: Mapping[str, int]
    # A subject that stands alone -> how to read it from the view.
    moment: Mapping[str, Callable[[View], Any]]


def seat_name(player: int | str | None) -> str | None:
    return SEATS[player] if isinstance(player, int) else player


def stat(key: str) -> Callable[[Located], Any]:
    def read(found: Located) -> Any:
        # `get` raises for a key that the engine owes.
        if found.card.get(key, ...) is not ... or found.zone in ("hand", "board", "weapon"):
            return found.card[key]
        if found.zone == HERO:
            if key == "attack":
                return found.card.get("attack", 0)
            raise Mismatch(f'a hero has no "{key}".', authoring=True)
        message = f'{found.name} is in the {found.zone}, where it has no "{key}".'
        raise Mismatch(message, "board or hand", found.zone)

    return read


def names_in(zone: str) -> Callable[[Json], Any]:
    return lambda side: [card["name"] for card in side[zone]]


CARD_KEYS = {
    "zone": CardKey(1, lambda found: "board" if found.zone == HERO else found.zone),
    "controller": CardKey(1, lambda found: SEATS[found.player]),
    **{key: CardKey(1, stat(key)) for key in ("attack", "health", "max_health", "cost")},
    "durability": CardKey(14, stat("durability")),
}
PLAYER_KEYS = {
    "board": PlayerKey(1, names_in("board")),
    "hand": PlayerKey(1, names_in("hand")),
    "hand_size": PlayerKey(1, lambda side: len(side["hand"])),
    "deck_size": PlayerKey(2, lambda side: len(side["deck"])),
    "mana": PlayerKey(3, lambda side: side["mana"]),
    "crystals": PlayerKey(3, lambda side: side["crystals"]),
    "health": PlayerKey(4, lambda side: side[HERO]["health"]),
    "armor": PlayerKey(4, lambda side: side[HERO]["armor"]),
    "attack": PlayerKey(4, lambda side: side[HERO].get("attack", 0)),
    "weapon": PlayerKey(14, lambda side: side["weapon"] and side["weapon"]["name"]),
    "overload": PlayerKey(15, lambda side: side["overload"]),
    "secrets": PlayerKey(18, names_in("secrets")),
    "attachments": PlayerKey(19, names_in("attachments")),
}
# What `has` and `lacks` may list -> the module whose view first shows it.
KEYWORDS = {
    **{"taunt": 12, "charge": 12, "divine_shield": 13, "immune": 13},
    **{"frozen": 16, "stealth": 18, "windfury": 20},
    **{"cannotAttack": FULL_SET, "elusive": FULL_SET},
}
_SPELT_IN_THE_VIEW = {"divine_shield": "divineShield"}
TAVERN_CHECKS = Checks(CARD_KEYS, PLAYER_KEYS, KEYWORDS, moment={})


def check_all(table: Table, expectations: list[Json], checks: Checks) -> None:
    for expectation in expectations:
        subjects = ("card", "player", *_ALONE, *checks.moment)
        subject = next((key for key in subjects if key in expectation), None)
        if subject is None:
            raise Mismatch(f"{shown(expectation)} has no subject.", authoring=True)
        given = expectation[subject]
        keys = {key: value for key, value in expectation.items() if key != subject}
        if subject in _ALONE:
            _ALONE[subject](table, given)
        elif subject in checks.moment:
            _compare(f'"{subject}"', given, checks.moment[subject](table.view()))
        else:
            (_check_card if subject == "card" else _check_player)(table, given, keys, checks)


def _check_card(table: Table, reference: str, keys: Json, checks: Checks) -> None:
    if keys == {"zone": None} and locate(table.view(), table.resolve(reference)) is None:
        return
    found = table.find(reference)
    # The zone comes first: a card in the wrong one explains any other difference.
    for key in sorted(keys, key=lambda key: key != "zone"):
        if key in ("has", "lacks"):
            for word in keys[key]:
                require(f'the keyword "{word}"', checks.keywords.get(word), table.module)
            _check_keywords(reference, found, keys[key], wanted=key == "has")
            continue
        row = checks.card_keys.get(key)
        require(f'a card\'s "{key}"', row.since if row else None, table.module)
        actual = checks.card_keys[key].read(found)
        if key == "host":
            actual = keys[key] if actual == table.resolve(keys[key]) else actual and repr(actual)
        _compare(f"{reference}'s {key}", keys[key], actual)


def _check_keywords(reference: str, found: Located, words: list[str], wanted: bool) -> None:
    for word in words:
        has = found.card.get("keywords", []) if found.zone == HERO else stat("keywords")(found)
        if (_SPELT_IN_THE_VIEW.get(word, word) in has) != wanted:
            expected = f"{'have' if wanted else 'lack'} {word}"
            raise Mismatch(f"{reference} should {expected}, but has {shown(has)}.", expected, has)


def _check_player(table: Table, player: str, keys: Json, checks: Checks) -> None:
    side = table.side(player)
    for key, expected in keys.items():
        row = checks.player_keys.get(key)
        require(f'a player\'s "{key}"', row.since if row else None, table.module)
        _compare(f"{player}'s {key}", expected, checks.player_keys[key].read(side))


def _check_winner(table: Table, expected: str | None) -> None:
    require('"winner"', HEROES_SINCE, table.module)
    _compare("the winner", expected, seat_name(table.view()["winner"]))


def _check_clock(table: Table, expected: int | None) -> None:
    require('"turn_seconds"', FULL_SET, table.module)
    _compare("the turn clock", expected, table.view()["turn_seconds"])


def _check_log(table: Table, events: list[Json]) -> None:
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
            logged[key] = SEATS.index(value) if value in SEATS else value
    return logged


def _compare(what: str, expected: Any, actual: Any) -> None:
    if actual != expected:
        message = f"{what} should be {shown(expected)}, but is {shown(actual)}."
        raise Mismatch(message, expected, actual)


_ALONE: dict[str, Callable[[Table, Any], None]] = {
    "winner": _check_winner,
    "turn_seconds": _check_clock,
    "log": _check_log,
}
