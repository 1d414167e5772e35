"""The templates from which every engine makes rules text, and the messages of an action log."""

import json
from functools import cache

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.support.json_values import Json


def text_templates(game: GameDefinition) -> Json:
    return _read(game, game.cards.templates)


def log_messages(game: GameDefinition) -> Json:
    """What `action_log` is given. A game without an action log has none."""
    return _read(game, game.cards.messages)


def renders_text(level: Level) -> bool:
    return "render_text" in level.contract.calls


@cache
def _read(game: GameDefinition, name: str | None) -> Json:
    return {} if name is None else dict(json.loads(game.file(name).read_bytes()))
