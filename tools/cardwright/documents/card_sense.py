"""Words that fit the schema but mean nothing where they stand, so would silently do nothing."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardwright.course.games import HEIST, STACK, TAVERN, CardGame
from cardwright.course.schema import JsonPath, Match, Schema, game_described, matches
from cardwright.documents.card_auras import meaningless_aura
from cardwright.documents.card_scope import GRANTED_TEXT, Findings, Place, out_of_scope
from cardwright.documents.heist_sense import senseless_in_heist
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.documents.stack_sense import senseless_in_stack
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

_GIVEN_TO_HEROES = ("aura.spellDamage", "aura.twice")
# A key that names a card -> the type that it must have, and what would be done with it.
_NAMED_TYPES = {
    "effect.equip.card": ("weapon", "equipped"),
    "card.power": ("power", "a hero's power"),
    "effect.transform.card": ("minion", "what a minion turns into"),
    "effect.become.card": ("minion", "what a minion becomes"),
    "effect.becomeHero.card": ("hero", "your new hero"),
    "effect.replacePower.card": ("power", "a hero's power"),
}
_NAME_ANY_TYPE = ("effect.addToHand.card", "filter.named")
_SUMMONED = {TAVERN: "minion", STACK: "creature"}
_TYPES = ("minion", "spell", "weapon", "hero", "power", "creature", "relic", "trick", "ritual")


@dataclass(frozen=True)
class Names:
    """What a card may name. Cards and keywords do not share names."""

    # A card's name -> its type.
    types: Mapping[str, Any]
    # A defined keyword -> its file.
    definitions: Mapping[str, Mapping[str, Any]]
    # The names of other games' cards too, which it may not use.
    in_any_game: Collection[str]


def senseless_words(document: Document, schema: Schema, names: Names) -> Iterator[Problem]:
    card, game = document.content, game_described(schema)
    found = list(matches(card, schema))
    by_path: dict[JsonPath, dict[str, Any]] = {}
    for match in found:
        by_path.setdefault(match.path, {})[match.name] = match.value
    for match in found:
        findings = [*_bad_card_name(match, game, names), *_bad_keyword(card, match, schema, names)]
        if match.is_word:
            place = Place(card, match.name, _around(match.path, by_path))
            findings += _SENSE[game](place, schema.get("x-staged-to"))
        yield from (document.problem(match.path, cause, fix) for cause, fix in findings)


def _senseless_in_tavern(place: Place, module: int | None) -> Findings:
    yield from out_of_scope(place, module)
    yield from meaningless_aura(place, module)
    yield from _wrong_subject(place)
    yield from _lacks_its_partner(place)


_SENSE: dict[CardGame, Callable[[Place, int | None], Findings]] = {
    TAVERN: _senseless_in_tavern,
    STACK: lambda place, _module: senseless_in_stack(place),
    HEIST: lambda place, _module: senseless_in_heist(place),
}


def built_in_keywords(schema: Schema) -> list[str]:
    branches = schema["$defs"].get("keyword", {}).get("anyOf", ())
    return [branch["const"] for branch in branches if "const" in branch]


def _around(path: JsonPath, by_path: Mapping[JsonPath, dict[str, Any]]) -> dict[str, Any]:
    around: dict[str, Any] = {}
    for end in range(1, len(path) + 1):
        here = by_path.get(path[:end], {})
        around = dict(here) if any(name in here for name in GRANTED_TEXT) else around | here
    return around


def _bad_card_name(match: Match, game: CardGame, names: Names) -> Findings:
    name = match.value
    if not (match.schema.get("x-card-name") and isinstance(name, str)):
        return
    wanted, use = _NAMED_TYPES.get(match.name, (_SUMMONED[game], "summoned"))
    if name not in names.types and name in names.in_any_game:
        yield f"{quote(name)} belongs to another game.", f"Name a card of {game.title}."
    elif name not in names.types:
        fix = suggest(name, names.types, "Give that card a file of its own, or check its spelling.")
        yield f"No card is named {quote(name)}.", fix
    elif match.name in _NAME_ANY_TYPE:
        return
    elif (found := names.types[name]) != wanted and found in _TYPES:
        yield f"{quote(name)} is a {found}, so it cannot be {use}.", f"Name a {wanted}."


def _bad_keyword(card: Any, match: Match, schema: Schema, names: Names) -> Findings:
    if not match.schema.get("x-keyword-name"):
        return
    word, known = match.value, [*built_in_keywords(schema), *names.definitions]
    if word not in known:
        fix = f'Define it in a file of its own, with "type": "keyword" and "name": {quote(word)}.'
        yield f"No keyword is named {quote(word)}.", suggest(word, known, fix)
    defines = card.get("type") == "keyword" and _is_used(match) and word in known
    if defines and card.get("name") in _keywords_behind(word, schema, names):
        cause = f"{quote(word)} here defines {quote(card['name'])} in terms of itself."
        yield cause, "Write out what the keyword does instead."


def _is_used(match: Match) -> bool:
    """Asking whether a card has a keyword does not need the keyword's text."""
    return bool(match.schema.get("x-keyword-name")) and match.path[-1] != "has"


def _keywords_behind(word: str, schema: Schema, names: Names) -> list[str]:
    """The keyword, those that its definition uses, and so on."""
    found = [word]
    for each in found:
        uses = (m.value for m in matches(names.definitions.get(each, {}), schema) if _is_used(m))
        found += {*uses} - {*found}
    return found


def _wrong_subject(place: Place) -> Findings:
    if place.word == "character.self" and _is_a_passing_spell(place):
        cause = '"self" is a minion, and this card is a spell.'
        yield cause, 'For your hero, write "friendlyHero".'
    if place.word in _GIVEN_TO_HEROES:
        to = place.around["aura"].get("to")
        # A hero can be given text, and can gain a keyword.
        may_be_hero = to == "self" and (place.is_granted or place.card.get("type") == "keyword")
        if _reaches_only_minions(to) and not may_be_hero:
            cause = f'{place.spelling} is given to a hero, and this aura\'s "to" reaches none.'
            yield cause, 'Write "to": "friendlyHero".'


def _is_a_passing_spell(place: Place) -> bool:
    """Whether "self" is a spell that is neither in play nor being handled as a card."""
    handled = any(name == "aura" or name.endswith(".cards") for name in place.around)
    stays = place.is_granted or "attachment" in place.card
    return place.card.get("type") == "spell" and not (handled or stays)


def _reaches_only_minions(selector: Any) -> bool:
    if not isinstance(selector, dict):
        return selector in ("self", "host")
    tests = selector.get("each")
    return "adjacent" in selector or (
        isinstance(tests, dict) and ("tribe" in tests or tests.get("type", "hero") != "hero")
    )


def _lacks_its_partner(place: Place) -> Findings:
    if place.word == "card.targetIf" and "target" not in place.card:
        yield '"targetIf" needs "target" beside it.', 'Add "target": {}, or delete "targetIf".'
    is_weapon = place.card.get("type") == "weapon"
    if place.word == "card.target" and is_weapon and not place.card.keys() & {"battlecry", "combo"}:
        yield '"target" needs "battlecry" beside it.', 'Add "battlecry", or delete "target".'
    if place.word == "card.secret" and not place.card.keys() & {"triggers", "interceptors"}:
        yield "This Secret waits for nothing.", 'Give it "triggers" or "interceptors".'
