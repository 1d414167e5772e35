"""Why a game ended, in the words of its definition's `[[endings]]`."""

from collections.abc import Sequence
from typing import Any

from cardwright.course.definition import Ending, GameDefinition
from cardwright.support.json_values import Json

# A sentence in pieces: text, and players, whom the page names as it does everywhere else.
Sentence = list[str | Json]


def why_it_ended(game: GameDefinition, view: Json, log: Sequence[Json]) -> list[Sentence]:
    """For each loser, the first ending that fits. Empty while the game goes on."""
    if (winner := view["winner"]) is None:
        return []
    before_last = log[-2]["event"] if len(log) > 1 else None
    sentences: list[Sentence] = []
    for loser in range(len(view["players"])):
        if loser == winner:
            continue
        roles = {"loser": loser} | ({} if winner == "draw" else {"winner": winner})
        fitting = (each for each in game.endings if _fits(each, roles, view, before_last))
        if (ending := next(fitting, None)) and (
            said := _filled(ending, roles, view)
        ) not in sentences:
            sentences.append(said)
    return sentences


def _fits(ending: Ending, roles: dict[str, int], view: Json, before_last: str | None) -> bool:
    named = (*ending.blanks, *ending.at_least, *ending.at_most)
    values = {name: _value(name, roles, view) for name in named}
    return (
        None not in values.values()
        and ending.after in (None, before_last)
        and all(values[name] >= least for name, least in ending.at_least.items())
        and all(values[name] <= most for name, most in ending.at_most.items())
    )


def _filled(ending: Ending, roles: dict[str, int], view: Json) -> Sentence:
    sentence: Sentence = []
    rest = ending.says
    for blank in ending.blanks:
        text, _, rest = rest.partition(f"{{{blank}}}")
        value = _value(blank, roles, view)
        sentence += [text, value if isinstance(value, dict) else str(value)]
    return [piece for piece in (*sentence, rest) if piece]


def _value(name: str, roles: dict[str, int], view: Json) -> Any:
    """A player, or a number of theirs. None if this view has no such thing."""
    role, *keys = name.split(".")
    if (player := roles.get(role.removesuffix("'s"))) is None:
        return None
    if not keys:
        return {"owner" if role.endswith("'s") else "player": player}
    value = view["players"][player]
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return len(value) if isinstance(value, list) else value if isinstance(value, int) else None
