"""Checking what a scenario expects."""

from collections.abc import Callable, Mapping
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level, level_reached
from cardwright.course.modules import all_modules
from cardwright.play.mismatch import Mismatch, require_same_log, shown
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.scenarios.results import require
from cardwright.play.scenarios.table import Table
from cardwright.play.views import SEATS, Located, locate
from cardwright.support.json_values import Json

_NAMES = {"winner": "the winner", "turn_seconds": "the turn clock"}
_NOT_STATS = ("id", "name", "type", "keywords")


class Key(NamedTuple):
    """Something that a scenario can expect of a card, of a player's side, or of a whole view."""

    read: Callable[[Any], Any]
    # The module whose view first shows it.
    since: int = 0
    # Whether a scenario that is written from a game should state it.
    is_fact: bool = True

    def is_fact_at(self, level: Level) -> bool:
        return self.is_fact and self.since <= level.module


class Checks(NamedTuple):
    """What one game's scenarios can expect."""

    card_keys: Mapping[str, Key]
    player_keys: Mapping[str, Key]
    # The subjects that stand alone.
    moment: Mapping[str, Key]
    # What `has` and `lacks` may list -> its first module, and how the view spells it.
    keywords: Mapping[str, tuple[int, str]]
    keywords_of: Callable[[Located], Any]


def usual_checks(game: GameDefinition) -> Checks:
    """Whatever the game's view shows."""
    view, zones = level_reached(game).contract.view, game.zones
    parts = dict.fromkeys(zone.part for zone in zones.values() if zone.part != "item")
    stats = (key for part in parts for key in view.get(part, ()))
    numbers = (key for key in view["player"] if key != "id" and key not in zones)
    lists = (key for key, zone in game.shared.items() if zone.holds == "many")
    moment = {
        **{key: Key(itemgetter(key)) for key in ("turn", "step")},
        "current": Key(lambda view: seat_name(view["current"]), is_fact=False),
        "to_act": Key(lambda view: seat_name(view["to_act"])),
        "choice": Key(lambda view: view["choice"] and view["choice"].get("about", True)),
        **{key: Key(names_in(key)) for key in lists},
        "winner": Key(lambda view: seat_name(view["winner"]), is_fact=False),
    }
    return Checks(
        card_keys={key: Key(stat(key)) for key in stats if key not in _NOT_STATS}
        | {"zone": Key(attrgetter("zone")), "controller": Key(lambda found: SEATS[found.player])},
        player_keys={key: Key(itemgetter(key)) for key in numbers}
        | {key: Key(names_in(key), is_fact=zone.part != "item") for key, zone in zones.items()}
        | {f"{key}_size": Key(size_of(key), is_fact=False) for key in zones},
        moment={
            key: moment.get(key) or Key(itemgetter(key))
            for key in view["game"]
            if key in moment or key not in ("game", "players", *game.shared)
        },
        keywords={word: (0, word) for word in game.scenarios.keywords},
        keywords_of=stat("keywords"),
    )


def seat_name(player: int | str | None) -> str | None:
    return SEATS[player] if isinstance(player, int) else player


def stat(key: str) -> Callable[[Located], Any]:
    def read(found: Located) -> Any:
        # `get` raises for a key that the engine owes.
        if found.card.get(key, ...) is not ... or found.zone in ("hand", "board", "weapon"):
            return found.card[key]
        message = f'{found.name} is in the {found.zone}, where it has no "{key}".'
        raise Mismatch(message, "board or hand", found.zone)

    return read


def names_in(zone: str) -> Callable[[Json], Any]:
    return lambda side: [card["name"] for card in side[zone]]


def size_of(zone: str) -> Callable[[Json], Any]:
    return lambda side: len(side[zone])


def check_all(table: Table, expectations: list[Json], checks: Checks) -> None:
    for expectation in expectations:
        subjects = ("card", "player", "log", *checks.moment)
        subject = next((key for key in subjects if key in expectation), None)
        if subject is None:
            raise Mismatch(f"{shown(expectation)} has no subject.", authoring=True)
        given = expectation[subject]
        keys = {key: value for key, value in expectation.items() if key != subject}
        if subject == "log":
            _check_log(table, given)
        elif subject in checks.moment:
            require(f'"{subject}"', checks.moment[subject].since, table.level)
            name = _NAMES.get(subject, f'"{subject}"')
            _compare(name, given, checks.moment[subject].read(table.view()))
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
                since, spelling = checks.keywords.get(word, (None, word))
                require(f'the keyword "{word}"', since, table.level)
                has = checks.keywords_of(found)
                if (spelling in has) != (key == "has"):
                    expected = f"{'have' if key == 'has' else 'lack'} {word}"
                    message = f"{reference} should {expected}, but has {shown(has)}."
                    raise Mismatch(message, expected, has)
            continue
        row = checks.card_keys.get(key)
        require(f'a card\'s "{key}"', row.since if row else None, table.level)
        actual = checks.card_keys[key].read(found)
        if key in ID_FIELDS:
            actual = keys[key] if actual == table.resolve(keys[key]) else actual and repr(actual)
        _compare(f"{reference}'s {key}", keys[key], actual)


def _check_player(table: Table, player: str, keys: Json, checks: Checks) -> None:
    side = table.side(player)
    for key, expected in keys.items():
        row = checks.player_keys.get(key)
        require(f'a player\'s "{key}"', row.since if row else None, table.level)
        _compare(f"{player}'s {key}", expected, checks.player_keys[key].read(side))


def _check_log(table: Table, events: list[Json]) -> None:
    if not table.has_log:
        since = next(m.number for m in all_modules() if "log" in m.contract.get("calls", ()))
        require('"log"', since, table.level)
    actual = table.log()
    expected = [_as_logged(table, event) for event in events]
    # A field that the scenario leaves out may be anything.
    for index, (wanted, got) in enumerate(zip(expected, actual, strict=False)):
        if wanted["event"] == got["event"]:
            expected[index] = got | wanted
    require_same_log(expected, actual, table.view(), "the log differs")


def _as_logged(table: Table, event: Json) -> Json:
    kind = event["event"]
    fields = table.level.contract.events.get(kind)
    if fields is None:
        message = f'"{kind}" is not a public event in {table.level.name}.'
        raise Mismatch(message, authoring=True)
    logged: Json = {"event": kind}
    for key, value in event.items():
        if key != "event" and key not in fields:
            message = f'{kind} has no field "{key}". Its fields are {", ".join(fields)}.'
            raise Mismatch(message, authoring=True)
        if key in ID_FIELDS:
            logged |= with_ids_changed({key: value}, lambda each: table.resolve(str(each)))
        else:
            logged[key] = SEATS.index(value) if value in SEATS else value
    return logged


def _compare(what: str, expected: Any, actual: Any) -> None:
    if actual != expected:
        message = f"{what} should be {shown(expected)}, but is {shown(actual)}."
        raise Mismatch(message, expected, actual)
