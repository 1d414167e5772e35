"""The templates from which every engine makes rules text, and the messages of an action log."""

import json
import re
from collections.abc import Sequence
from functools import cache

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.course.own_words import OwnWord
from cardwright.support.json_values import Json


def text_templates(game: GameDefinition, words: Sequence[OwnWord] = ()) -> Json:
    """The rules of a workspace's `words` come first, so that no general rule takes their place."""
    templates = _read(game, game.cards.templates)
    for word in words:
        parts = templates["parts"]
        added = {part: [*rules, *parts[part]] for part, rules in word.templates.items()}
        templates = templates | {"parts": parts | added}
    return templates


def log_messages(level: Level) -> Json:
    """What `action_log` is given. A game without an action log has none.

    A workspace's own event is said by its name: "ArmorStolen" is "Armor stolen."
    """
    messages = _read(level.game, level.game.cards.messages)
    own = {
        kind: re.sub("(?<=.)(?=[A-Z])", " ", kind).capitalize() + "." for kind, _ in level.events
    }
    return messages and messages | own


def renders_text(level: Level) -> bool:
    return "render_text" in level.contract.calls


@cache
def _read(game: GameDefinition, name: str | None) -> Json:
    return {} if name is None else dict(json.loads(game.file(name).read_bytes()))
