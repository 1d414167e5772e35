"""Actions as text, both ways: `play Fireball #12 on Chillwind Yeti #7`.

An action is its kind, and then each of its keys as a preposition and a value. One key has none.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from cardwright.api.errors import IllegalActionError, MalformedActionError
from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.play.ids import Labels, name_in
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_line, quote

_PREPOSITIONS = {"target": "on", "attacker": "with", "blocker": "with", "position": "at"}
_LISTS = ("cards", "targets", "modes", "numbers")
_NUMBERS = ("position", "ability", "modes", "numbers")
_NOTHING = "nothing"
_LONGEST = 2000


@dataclass(frozen=True)
class Pattern:
    """What somebody said of an action. It may fit several, or none."""

    kind: str
    # Key -> for each of its values, all that may have been meant.
    values: dict[str, list[list[Any]]]


def is_list(key: str, game: GameDefinition) -> bool:
    return key in _LISTS or game.shapes.get(key) in ("integers", "integers?")


def action_text(action: Mapping[str, Any], game: GameDefinition, labels: Labels) -> str:
    words = [_spoken(action["action"])]
    for key, preposition in _prepositions(action["action"], game).items():
        if (value := action.get(key)) is not None:
            values = value if isinstance(value, list) else [value]
            shown = (labels.get(v, f"#{v}") if key in ID_FIELDS else str(v) for v in values)
            words += [preposition, " and ".join(shown) or _NOTHING]
    return one_line(" ".join(words))


def read_action(text: str, game: GameDefinition, kinds: Collection[str], labels: Labels) -> Pattern:
    """Case and spacing do not count. A card is its name, its `#id`, or both."""
    if len(text) > _LONGEST:
        raise MalformedActionError(f"An action has at most {_LONGEST:,} characters.")
    rest = _plain(text)
    verbs = {form: kind for kind in kinds for form in (_plain(kind), _plain(_spoken(kind)))}
    if (verb := _beginning(rest, verbs)) is None:
        known = list(map(_spoken, kinds))
        fix = suggest(rest, known, suggest(rest.partition(" ")[0], known))
        raise MalformedActionError(f"{quote(text)} does not begin with an action.", fix)
    kind, rest = verbs[verb], _after(verb, rest)
    prepositions = _prepositions(kind, game)
    keys = {_plain(preposition): key for key, preposition in prepositions.items()}
    cards = _ways_to_name(labels)
    values: dict[str, list[list[Any]]] = {}
    while rest:
        # A name such as "On the House" is not a preposition.
        is_lead = not values and "" in keys and _beginning(rest, cards)
        preposition = "" if is_lead else _beginning(rest, filter(None, keys)) or ""
        key, rest = keys.get(preposition), _after(preposition, rest)
        if key is None or key in values or not rest:
            raise _malformed(text, kind, prepositions)
        values[key] = []
        if is_list(key, game) and _beginning(rest, [_NOTHING]) and not _beginning(rest, cards):
            rest = _after(_NOTHING, rest)
            continue
        while True:
            word = _beginning(rest, cards) if key in ID_FIELDS else None
            word = _up_to(rest, ["and", *filter(None, keys)], at_least=word or "")
            values[key].append(_meanings(word, key, cards, labels))
            rest = _after(word, rest)
            if not (is_list(key, game) and rest.startswith("and ")):
                break
            rest = _after("and", rest)
    return Pattern(kind, values)


def _prepositions(kind: str, game: GameDefinition) -> dict[str, str]:
    """For each key, in the order in which they are said: `attack X with Y`, `block X with Y`."""
    required = game.actions[kind].required
    lead = next((key for key in required if key not in ("attacker", "blocker")), None)
    lead = "attacker" if {"attacker", "blocker"} <= {*required} else lead
    others = (key for key in (*required, *game.actions[kind].optional) if key != lead)
    words = {lead: ""} if lead else {}
    return words | {key: _PREPOSITIONS.get(key, _spoken(key)) for key in others}


def _ways_to_name(labels: Labels) -> dict[str, list[int]]:
    ways: dict[str, list[int]] = {}
    for id, label in labels.items():
        for way in (label, name_in(label), f"#{id}"):
            ways.setdefault(_plain(way), []).append(id)
    return ways


def _meanings(word: str, key: str, cards: Mapping[str, list[int]], labels: Labels) -> list[Any]:
    if key in ID_FIELDS:
        if word not in cards:
            names = {label if "#" in word else name_in(label) for label in labels.values()}
            fix = suggest(word, names, "`print(game)` shows what there is.")
            raise IllegalActionError(f"There is no {quote(word)} in this game.", fix)
        return cards[word]
    if re.fullmatch(r"-?[0-9]+", word):
        return [int(word), word]
    if key in _NUMBERS:
        raise MalformedActionError(f"The {key} must be a whole number, not {quote(word)}.")
    return [{"true": True, "false": False}.get(word, word), word]


def _malformed(text: str, kind: str, prepositions: Mapping[str, str]) -> MalformedActionError:
    form = (f"{word} {key.upper()}" for key, word in prepositions.items())
    fix = f"The whole form is: {one_line(' '.join([_spoken(kind), *form]))}"
    return MalformedActionError(f"{quote(text)} cannot be read as an action.", fix)


def _beginning(text: str, phrases: Iterable[str]) -> str | None:
    """The longest of the phrases that the text begins with."""
    return max((p for p in phrases if f"{text} ".startswith(f"{p} ")), key=len, default=None)


def _up_to(text: str, stops: Iterable[str], at_least: str) -> str:
    ends = (f"{text} ".find(f" {stop} ", len(at_least)) for stop in stops)
    return text[: min((end for end in ends if end > 0), default=len(text))]


def _after(phrase: str, text: str) -> str:
    return text.removeprefix(phrase).lstrip()


def _spoken(name: str) -> str:
    return name.replace("_", " ")


def _plain(text: str) -> str:
    return " ".join(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").casefold().split())
