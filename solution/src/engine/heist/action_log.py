"""The story of a game. The engine picks a key for each line, and has no sentences of its own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from engine.errors import EngineError
from engine.heist.view import log_for
from engine.kernel.cards import Json
from engine.kernel.game import Game

_SILENT = ("StepStarted", "Passed", "ChoiceOpened", "ChoiceMade")
# A player's number is also their id, so one rule names them in either kind of field.
_NAMED = ("player", "winner", "id", "host", "source", "attacker", "target", "blocker")
_SLOT = re.compile(r"\{(\w+)\}")


def action_log(game: Game, viewer: int, messages: Mapping[str, str]) -> list[Json]:
    """A line for each event that this player may know of.

    Told from the player's own log, so it cannot give away more. [heist.action-log-hidden]
    """
    narrator = _Narrator(game, viewer, messages)
    return [narrator.line(each) for each in log_for(game, viewer) if each["event"] not in _SILENT]


@dataclass(frozen=True)
class _Narrator:
    game: Game
    viewer: int
    messages: Mapping[str, str]

    def line(self, event: Json) -> Json:
        key = self._key(event)  # [heist.action-log]
        text = _SLOT.sub(lambda slot: self._word(slot[1], event[slot[1]]), self._message(key))
        return {"key": key, "text": text[:1].upper() + text[1:]}

    def _key(self, event: Json) -> str:
        match event:
            case {"event": "Drawn", "id": None}:
                return "Drawn.hidden"
            case {"event": "AttackDeclared", "target": target} if target in self.game.state.players:
                return "AttackDeclared.rival"
            case {"event": "GameEnded", "winner": "draw"}:
                return "GameEnded.draw"
        return str(event["event"])

    def _word(self, field: str, value: object) -> str:
        if field not in _NAMED or not isinstance(value, int):
            return str(value)
        if value in self.game.state.players:
            return self._message("player.you" if value == self.viewer else "player.rival")
        return self.game.state.entities[value].card.name

    def _message(self, key: str) -> str:
        if key not in self.messages:
            raise EngineError("NoMessage", f"There is no message for {key!r}.")
        return self.messages[key]
