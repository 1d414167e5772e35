"""An action, and the legal actions of one moment, among which a user's words are looked up."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, overload

from cardwright.api.errors import AmbiguousActionError, IllegalActionError, MalformedActionError
from cardwright.api.notation import Pattern, action_text, is_list, read_action
from cardwright.course.contract import ID_FIELDS
from cardwright.course.levels import Level
from cardwright.engines.connection import Refusal, code_of
from cardwright.engines.faults import ContractViolation
from cardwright.engines.reply_shapes import Part
from cardwright.play.masking import Mask
from cardwright.play.refusals import explain_refusal
from cardwright.play.views import View, labels_in, locate, player_to_act
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import name_some, quote

# `legal_actions` leaves this key out, so only `why_not` can judge it.
_UNLISTED = "position"


class Action(Mapping[str, Any]):
    """Reads as the harness contract's dict, and prints as text that `Game.act` takes."""

    def __init__(self, fields: Mapping[str, Any], text: str) -> None:
        self._json, self._text = json.dumps(dict(fields), sort_keys=True), text
        self._keys = tuple(fields)

    def __getitem__(self, key: str) -> Any:
        return json.loads(self._json)[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __hash__(self) -> int:
        return hash(self._json)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {self._text}>"


class LegalActions(Sequence[Action]):
    """All that could be done at one moment, in the same order on every correct engine."""

    def __init__(self, legal: Sequence[Json], view: View, level: Level) -> None:
        self._legal, self._view, self._level = legal, view, level
        self._labels = {int(id): label for id, label in labels_in(view).items()}

    @overload
    def __getitem__(self, at: int) -> Action: ...
    @overload
    def __getitem__(self, at: slice) -> list[Action]: ...
    def __getitem__(self, at: int | slice) -> Action | list[Action]:
        if isinstance(at, slice):
            return list(map(self._action, self._legal[at]))
        return self._action(self._legal[at])

    def __len__(self) -> int:
        return len(self._legal)

    def __contains__(self, wanted: object) -> bool:
        """Whether it is listed. What is malformed or ambiguous raises, as it would in `act`."""
        try:
            pattern = self._pattern(wanted)
        except IllegalActionError:
            return False
        return self._only_fit(pattern, wanted) is not None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LegalActions | list) and list(self) == list(other)

    def __str__(self) -> str:
        return "\n".join(map(str, self)) or "(none)"

    def __repr__(self) -> str:
        return f"<LegalActions ({len(self)}): {name_some(list(map(str, self))) or 'none'}>"

    def find(self, wanted: object, why_not: Callable[[Json], Refusal | None]) -> Action:
        """The one action that is meant. `why_not` asks the engine for its reason to refuse one."""
        pattern = self._pattern(wanted)
        listed = self._only_fit(pattern, wanted)
        if listed is not None and _UNLISTED not in pattern.values:
            return self._action(listed)
        action = self._likeliest(pattern) | (listed or {})
        is_whole = {*self._level.game.actions[pattern.kind].required} <= action.keys()
        refusal = why_not(self._well_formed(action)) if is_whole else None
        if listed is not None and refusal is None:
            return self._action(action)
        cannot = f"You cannot {self._action(action)}"
        if self._view["winner"] is not None:
            raise IllegalActionError(f"{cannot}. The game is over.", code=code_of(refusal))
        if refusal is None:
            options = name_some(list(map(str, self)))
            raise IllegalActionError(f"{cannot} now.", f"What is legal: {options}.")
        sentence, rule = explain_refusal(self._level.game, refusal, action, self._view)
        cited = f" [{rule}]" if rule else ""
        raise IllegalActionError(f"{cannot}. {sentence}{cited}", code=refusal.code, rule=rule)

    def _action(self, fields: Json) -> Action:
        return Action(fields, action_text(fields, self._level.game, self._labels))

    def _pattern(self, wanted: object) -> Pattern:
        game, kinds = self._level.game, self._level.contract.actions
        if isinstance(wanted, str):
            return read_action(wanted, game, [k for k in game.actions if k in kinds], self._labels)
        if not isinstance(wanted, Mapping):
            fix = 'Give one of `game.legal_actions`, or text such as "end turn", or a dict.'
            raise MalformedActionError(f"{wanted!r:.60} is not an action.", fix)
        if not isinstance(kind := wanted.get("action"), str) or kind not in kinds:
            cause = f'"action" is {kind!r}, which is no action of {game.title}.'
            raise MalformedActionError(cause, suggest(str(kind), sorted(kinds)))
        keys = ["player", *game.actions[kind].required, *game.actions[kind].optional]
        for key in wanted.keys() - {"action", *keys}:
            cause = f"The action {quote(kind)} has no key {key!r}."
            raise MalformedActionError(cause, suggest(str(key), keys))
        given = {key: wanted[key] for key in keys if wanted.get(key) is not None}
        given = self._well_formed({"action": kind, "player": 0} | given)
        given = {key: given[key] for key in keys if wanted.get(key) is not None}
        lists = {key: v if isinstance(v, list) else [v] for key, v in given.items()}
        return Pattern(kind, {key: [[v] for v in values] for key, values in lists.items()})

    def _well_formed(self, action: Json) -> Json:
        """The contract lets an engine do anything with a misshapen action, so it is given none."""
        try:
            plain: Json = json.loads(json.dumps(action))
            Mask(self._level).action(Part(plain, "act"))
        except (ContractViolation, TypeError):
            keys = self._level.game.actions[action["action"]]
            raise MalformedActionError(
                f"{action!r} lacks a key, or has a value of the wrong type.",
                f"It needs {', '.join(keys.required) or 'no more keys'}. Cards go by their ids.",
            ) from None
        return plain

    def _only_fit(self, pattern: Pattern, wanted: object) -> Json | None:
        """Keys that were left out may be anything, unless an action needs no more than was said."""
        said = {key: values for key, values in pattern.values.items() if key != _UNLISTED}
        fits = [
            action
            for action in self._legal
            if action["action"] == pattern.kind
            and all(_fits(action.get(key, []), values) for key, values in said.items())
        ]
        fits = [each for each in fits if each.keys() <= {"action", "player", *said}] or fits
        if len(fits) > 1:
            texts = [str(self._action(each)) for each in fits]
            cause = f"{wanted!r} could be any of {len(fits)} actions."
            raise AmbiguousActionError(cause, f"Say which: {name_some(texts)}.", texts)
        return fits[0] if fits else None

    def _likeliest(self, pattern: Pattern) -> Json:
        """Of namesakes: one that some legal action has there, else one in sight, else any."""
        player, game = player_to_act(self._view) or 0, self._level.game
        action: Json = {"action": pattern.kind, "player": player}
        for key, values in pattern.values.items():
            rank = partial(self._rank, key, player)
            meant = [min(each, key=rank) if key in ID_FIELDS else each[0] for each in values]
            action[key] = meant if is_list(key, game) else meant[0]
        return action

    def _rank(self, key: str, player: int, id: int) -> tuple[bool, bool, bool]:
        found, zones = locate(self._view, id), self._level.game.zones
        zone = zones.get(found.zone) if found else None
        return (
            not any(action.get(key) == id for action in self._legal),
            zone is not None and zone.pile,
            found is not None and (found.player == player) == (key == "target"),
        )


def _fits(value: Any, meanings: list[list[Any]]) -> bool:
    """A list is a set, so its order does not count."""
    left = list(value) if isinstance(value, list) else [value]
    for options in sorted(meanings, key=len):
        wanted = list(map(_folded, options))
        at = next((at for at, each in enumerate(left) if _folded(each) in wanted), None)
        if at is None:
            return False
        del left[at]
    return not left


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value
