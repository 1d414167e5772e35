"""Where one part of a game's definition names something that no other part has."""

import json
import re
from collections.abc import Collection, Iterable, Iterator

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.course.schema import JsonPath, Schema, types_in
from cardwright.documents.problems import Problem, ProblemsAt
from cardwright.documents.reading import Document
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import one_of, quote

_OF_EVERY_GAME = ("game", "turn", "current", "winner", "players")
# The tools give these a meaning of their own in a scenario's step.
_OF_A_STEP = ("op", "refused")
_ROLES = ("winner", "loser")


def inconsistencies(document: Document, game: GameDefinition, schema: Schema) -> list[Problem]:
    """If the view is wrong, nothing else is held to it."""
    found = [*_view(game)] or [
        *_zones(game),
        *_shapes(game),
        *_moves(game),
        *_decks(game, schema),
        *_endings(game),
        *_sentences(game),
    ]
    return [document.problem(*each) for each in found]


def message_inconsistencies(document: Document, game: GameDefinition) -> Iterator[Problem]:
    for key in document.value:
        code, _, action = key.partition(".")
        found = [*_known((key,), [code], game.contract.refusals, "a refusal under [contract]")]
        if action and "about" not in game.contract.view.get("choice", ()):
            found += _known((key,), [action], game.actions, "in [actions]")
        yield from (document.problem(*each) for each in found)


def _known(path: JsonPath, names: Iterable[str], known: Collection[str], what: str) -> ProblemsAt:
    """`names` are the keys of the table at `path`, or the entries of the list there."""
    for at, name in enumerate(names):
        if name not in known:
            can_add = known and what.startswith("in ")
            otherwise = f"Add it there, or use {one_of(known)}." if can_add else ""
            place = (*path, name if isinstance(names, dict) else at)
            yield place, f"{quote(name)} is not {what}.", suggest(name, known, otherwise)


def _blanks(texts: Iterable[str] | None) -> list[str]:
    """The key that each `{blank}` starts with."""
    return [key for text in texts or () for key in re.findall(r"\{(\w*)[^{}]*\}", text)]


def _view(game: GameDefinition) -> ProblemsAt:
    view, zones = game.contract.view, game.zones | game.shared
    needed = {"game": [*_OF_EVERY_GAME, *game.shared], "player": [*game.zones]}
    for zone in zones.values():
        keys = ["id", "name"] if zone.holds == "many" or zone.part == "card" else []
        needed.setdefault(zone.part, keys)
    misspelt = {nearest(part, needed.keys() - view.keys()): part for part in view.keys() - needed}
    for part in view.keys() - needed:
        fix = suggest(part, needed.keys() - view.keys() or needed)
        yield ("contract", "view", part), f"No zone holds a {quote(part)}.", fix
    for part, keys in needed.items():
        at = ("contract", "view", part)
        if part not in view and part not in misspelt:
            yield at, f"[contract] has no view.{part}.", f"Add view.{part} = {json.dumps(keys)}"
        for key in (key for key in keys if part in view and key not in view[part]):
            why = ", which is one of the zones" * (key in zones)
            other = nearest(key, set(view[part]) - set(keys))
            fix = f"Did you mean {quote(key)} where it says {quote(other)}?" if other else "Add it."
            yield at, f"view.{part} does not list {quote(key)}{why}.", fix


def _zones(game: GameDefinition) -> ProblemsAt:
    view = game.contract.view
    for table, zones in (("zones", game.zones), ("shared", game.shared)):
        for key, zone in zones.items():
            keys, what = view[zone.part], f"in view.{zone.part}"
            yield from _known((table, key, "only"), zone.only or (), keys, what)
            yield from _known((table, key, "shows"), _blanks(zone.shows), keys, what)
            if zone.only is not None and not {"id", "name"} & {*keys} <= {*zone.only}:
                yield (table, key, "only"), 'A card needs its "id" and "name".', "List both."
            if key in (*_OF_EVERY_GAME, "id", "options"):
                yield (table, key), f"A view has its own use for {quote(key)}.", "Rename the zone."
    for key, zone in game.shared.items():
        if key in game.zones:
            yield ("shared", key), f"{quote(key)} is in [zones] too.", "Rename one of the two."
        if zone.seen_by == "owner":
            yield ("shared", key), "A shared zone has no owner.", 'Use "all" or "nobody".'
    every = game.zones | game.shared
    yield from _known(("scenarios", "placed"), game.scenarios.placed, every, "a zone")
    yield from _known(("board", "zones"), game.board.zones or (), game.zones, "in [zones]")
    for key, part in (("player", "player"), ("moment", "game")):
        facts = _blanks(getattr(game.board, key))
        yield from _known(("board", key), facts, view[part], f"in view.{part}")
    worth = game.whole_games.worth
    stats = [f"{key}.{s}" for key, zone in game.zones.items() for s in zone.only or view[zone.part]]
    for key, weight in worth.items():
        known, what = (stats, "a zone's stat") if "." in key else (view["player"], "in view.player")
        yield from _known(("whole_games", "worth"), {key: weight}, known, what)


def _shapes(game: GameDefinition) -> ProblemsAt:
    view = game.contract.view
    lists = [*view.values(), *game.contract.events.values()]
    lists += [(*each.required, *each.optional) for each in game.actions.values()]
    keys = dict.fromkeys(key for each in lists for key in each)
    yield from _known(("shapes",), game.shapes, keys, "a key of a view, an event or an action")
    for key, shape in game.shapes.items():
        if shape in ("id", "id?") and key not in ID_FIELDS:
            fix = f"Call it {one_of(sorted(ID_FIELDS))}."
            yield ("shapes", key), f"The tools do not look for an id under {quote(key)}.", fix
    for at, each in enumerate(game.within):
        yield from _known(("within", at, "part"), [each.part], [*view, "listing"], "in the view")
        if each.part in view:
            what = f"in view.{each.part}"
            yield from _known(("within", at, "shapes"), each.shapes, view[each.part], what)


def _moves(game: GameDefinition) -> ProblemsAt:
    events = game.contract.events
    if not game.actions:
        yield ("actions",), "[actions] is empty.", "Add a kind of move, such as end_turn = {}"
    for name, action in game.actions.items():
        at, keys = ("actions", name), (*action.required, *action.optional)
        if name == "expect":
            yield at, 'A scenario has its own use for "expect".', "Rename the action."
        for key in (key for key in keys if key in _OF_A_STEP):
            yield at, f"A scenario has its own use for {quote(key)}.", "Rename the key."
        for key in (key for key in keys if key in ("action", "player")):
            yield at, f"Every action has {quote(key)} already.", "Leave it out."
        yield from _known((*at, "only_with"), action.only_with, action.optional, 'in "optional"')
    choose = game.actions.get("choose")
    if "choice" in game.shared and not (choose and "cards" in choose.required):
        cause = 'view.game has a "choice", and no action answers it.'
        fix = 'Write choose = { required = ["cards"] }, or take "choice" out of view.game.'
        yield ("actions", "choose"), cause, fix
    if not any("winner" in fields for fields in events.values()):
        fix = 'Add events.GameEnded = ["winner"], and log it last.'
        yield ("contract", "events"), "No event says who has won.", fix
    for kind in (kind for kind in events if kind.startswith("_")):
        cause = f"{quote(kind)} starts with an underscore, so it is private."
        yield ("contract", "events", kind), cause, "Delete it here, or rename it."


def _decks(game: GameDefinition, schema: Schema) -> ProblemsAt:
    decks, kinds, kind = game.decks, types_in(schema), f"a type of card in {game.cards.schema}"
    if not 0 <= decks.least <= decks.most:
        cause = f"No deck has at least {decks.least} cards and at most {decks.most}."
        yield ("decks", "least"), cause, 'Keep "least" from 0 to "most".'
    for key in ("opening", "first_player"):
        yield from _known(("decks", key), getattr(decks, key), game.default_seat, "in [seat]")
    yield from _known(("seat_schemas",), game.seat_schemas, game.default_seat, "in [seat]")
    for key, beside in decks.beside.items():
        yield from _known(("decks", "beside", key), [beside.seat], game.seat, "in [seat]")
    named: dict[str, Iterable[str]] = {
        "not_in_a_deck": decks.not_in_a_deck,
        "curve": [each[0] for each in decks.curve],
        "beside": [each.type for each in decks.beside.values()],
    }
    for key, names in named.items() if kinds else ():
        yield from _known(("decks", key), names, kinds, kind)
    if decks.curve and "cost" not in schema.get("required", ()):
        cause = 'A "curve" deals by cost, and a card need not have one.'
        yield ("decks", "curve"), cause, f'Require "cost" in {game.cards.schema}, or delete it.'
    keys = [key for key in schema["properties"] if key not in ("$schema", "game", "name", "type")]
    what = f'in the "properties" of {game.cards.schema}'
    yield from _known(("cards", "frame"), game.cards.frame, keys, what)


def _endings(game: GameDefinition) -> ProblemsAt:
    numbers = [f"{role}.{key}" for role in _ROLES for key in game.contract.view["player"]]
    players = [*_ROLES, *(f"{role}'s" for role in _ROLES)]
    for at, ending in enumerate(game.endings):
        named = {"at_most": ending.at_most, "at_least": ending.at_least, "says": ending.blanks}
        for key, names in named.items():
            for name in (".".join(name.split(".")[:2]) for name in names):
                known = players if key == "says" and "." not in name else numbers
                yield from _known(("endings", at, key), [name], known, "a player, or a key of one")
        after = [ending.after] if ending.after else []
        yield from _known(("endings", at, "after"), after, game.contract.events, "an event")


def _sentences(game: GameDefinition) -> ProblemsAt:
    keys = {name: ("player", *each.required, *each.optional) for name, each in game.actions.items()}
    keys |= game.contract.events
    yield from _known(("sentences",), game.sentences, keys, "an action or an event")
    for name, sentence in game.sentences.items():
        blanks = [each for each in _blanks([sentence]) if each != "s" and name in keys]
        yield from _known(("sentences", name), blanks, keys.get(name, ()), f"a key of {name}")
