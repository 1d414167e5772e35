"""Words that fit the schema but mean nothing where they stand, so would silently do nothing."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from cardwright.course.schema import Match, Schema, matches
from cardwright.files.problems import Problem, quote, suggest
from cardwright.files.reading import Document

_RUN_WHEN_PLAYED = ("effects", "battlecry")
_GIVEN_TO_HEROES = ("aura.spellDamage", "aura.twice")

_Findings = Iterator[tuple[str, str]]


def senseless_words(
    document: Document, schema: Schema, types: Mapping[str, Any]
) -> Iterator[Problem]:
    """`types` gives the type of every card that this one may name."""
    card = document.content
    return (
        document.problem(match.path, cause, fix)
        for match in matches(card, schema)
        for cause, fix in (
            *_bad_card_name(match, types),
            *_unmet_need(card, match),
            *_wrong_subject(card, match),
        )
    )


def _bad_card_name(match: Match, types: Mapping[str, Any]) -> _Findings:
    name = match.value
    if not (match.schema.get("x-card-name") and isinstance(name, str)):
        return
    if name not in types:
        fix = suggest(name, types, "Give that card a file of its own, or check its spelling.")
        yield f"No card is named {quote(name)}.", fix
    elif match.name == "effect.summon.card" and types[name] == "spell":
        yield f"{quote(name)} is a spell, so it cannot be summoned.", "Name a minion."


def _unmet_need(card: Any, match: Match) -> _Findings:
    key, word = match.schema.get("x-needs"), quote(match.name.rpartition(".")[2])
    if key == "target":
        if match.path[0] not in _RUN_WHEN_PLAYED:
            cause = f"Nothing is chosen for {quote(match.path[0])}, so {word} would be nobody."
            yield cause, "A target lasts only while the card is being played. Use another selector."
        elif key not in card:
            fix = 'Add "target": {} to the card, with a filter in it to limit the choice.'
            yield f'The card has no "target", so {word} would be nobody.', fix
    elif key:
        # What a `forEach` binds is for its effects, and not for its own "of".
        steps = [step for step in match.path if isinstance(step, str)]
        if (key, "effects") not in pairwise(steps):
            cause = f'{word} means something only in the "effects" of a {quote(key)}.'
            yield cause, "Move it into one, or use another word."


def _wrong_subject(card: Any, match: Match) -> _Findings:
    if not match.is_word:
        return
    if match.name == "character.self" and card.get("type") == "spell":
        yield (
            '"self" is a minion, and this card is a spell.',
            'For your hero, write "friendlyHero".',
        )
    if match.name in _GIVEN_TO_HEROES:
        aura = card
        for step in match.path[:-1]:
            aura = aura[step]
        if _reaches_only_minions(aura.get("to")):
            cause = (
                f'{quote(match.path[-1])} is given to a hero, and this aura\'s "to" reaches none.'
            )
            yield cause, 'Write "to": "friendlyHero".'


def _reaches_only_minions(selector: Any) -> bool:
    if not isinstance(selector, dict):
        return bool(selector == "self")
    tests = selector.get("each")
    return "adjacent" in selector or (
        isinstance(tests, dict) and ("tribe" in tests or tests.get("type", "hero") != "hero")
    )
