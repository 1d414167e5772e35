"""Words that are only short for others. They are data: none has code of its own. [set.shorthand]"""

from typing import Any

from engine.kernel.cards import Json
from engine.kernel.language import Word
from engine.kernel.ruleset import Ruleset

# "$key" is that key of the word's argument, and "$" is the whole argument.
SHORTHANDS: dict[str, Json] = {
    "effect.rollDamage": {  # [set.rolled-damage]
        "atOnce": {
            "effects": [
                {
                    "forEach": {
                        "of": "$to",
                        "effects": [{"damage": {"to": "it", "amount": {"oneOf": "$amounts"}}}],
                    }
                }
            ]
        }
    },
    "effect.swapWith": {"swap": {"one": "self", "other": "$cards"}},
    "effect.becomeHero": {"become": {"to": "friendlyHero", "card": "$card", "inherit": True}},
    "aura.attackIs": {"change": {"attack": {"is": "$"}}},
    "change.leaveAtLeast": {  # [set.health-floor]
        "atMost": {
            "if": {
                "condition": {"matches": {"who": "subject", "filter": {"has": "divineShield"}}},
                "then": "thatMuch",
                "else": {"minus": [{"healthOf": "subject"}, "$"]},
            }
        }
    },
}


def _filled(template: Any, argument: Any) -> Any:
    match template:
        case "$":
            return argument
        case str() if template.startswith("$"):
            return argument[template[1:]]
        case list():
            return [_filled(each, argument) for each in template]
        case dict():
            return {key: _filled(each, argument) for key, each in template.items()}
    return template


def _short_for(name: str) -> Word:
    part = name.partition(".")[0]
    return lambda read, argument: read.word(part, _filled(SHORTHANDS[name], argument))


RULES = Ruleset(words={name: _short_for(name) for name in SHORTHANDS})
