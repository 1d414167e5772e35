"""Parameters that make no difference: either the engine ignores them, or no scenario looks."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardwright.analysis.queries.card_trials import Trial
from cardwright.analysis.queries.census import path_text
from cardwright.analysis.queries.words import dictionary, fixed_values
from cardwright.course.card_sets import frame_keys
from cardwright.course.definition import GameDefinition
from cardwright.course.schema import JsonPath, SchemaMatch, card_parts
from cardwright.documents.mentions import Card


@dataclass(frozen=True)
class IdleParameter:
    card: str
    path: str
    value: object
    tried: list[object]


def idle_parameters(trial: Trial, card: Card) -> Iterator[IdleParameter]:
    """Those that can take each of their other values with the card's scenarios still passing."""
    name = card["name"]
    # A pinned text would notice every change, and say nothing of what the card does.
    game, kept = trial.project.game, ("game", "card", "scenarios")
    files = [{key: file[key] for key in kept if key in file} for file in trial.files_about(name)]
    if not files or not trial.verdict(name).passed:
        return
    for part in card_parts(card):
        if (
            not part.is_word
            or part.path[0] in frame_keys(game)
            or not (others := _other_values(part, game))
        ):
            continue
        if all(
            trial.play(file, scenario, _changed(card, part.path, other)).status == "passed"
            for other in others
            for file in files
            for scenario in file["scenarios"]
        ):
            yield IdleParameter(name, path_text(part.path), part.value, others)


def _other_values(part: SchemaMatch, game: GameDefinition) -> list[object]:
    if type(part.value) is int:
        least = part.schema.get("minimum", 0)
        return [number for number in (part.value + 1, part.value - 1) if number >= least]
    word = dictionary(game).get(part.name)
    choices = fixed_values(word) if word and word.is_key else []
    return [other for other in choices if other != part.value] if part.value in choices else []


def _changed(card: Card, path: JsonPath, value: object) -> Card:
    changed = copy.deepcopy(card)
    holder: Any = changed
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return changed
