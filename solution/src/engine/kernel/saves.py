"""Games that outlive their process, and hashes that say whether two games were the same."""

import hashlib
import json
from typing import Any

from engine.errors import EngineError
from engine.kernel.cards import Json, Library
from engine.kernel.full_set.corrections import was_corrected
from engine.kernel.game import Game

FORMAT = 1


def save(game: Game) -> Json:
    """A game as JSON: its log, the digests of its cards, and a checksum.

    The log holds everything, even the work that waits for a choice. [save.resume]

    Only cards of which the game has had a copy are digested. A change to a token that has yet
    to be made, or to a keyword's definition, goes unnoticed. [save.cards]
    """
    used = (entity.card for entity in game.state.entities.values())
    cards = {card.name: _digest(card.file) for card in used if card.file}
    log = [event.to_json() for event in game.log]
    return {"format": FORMAT, "cards": cards, "game": log, "checksum": _digest([cards, log])}


def checked_log(library: Library, saved: Any) -> list[Json]:
    """The log in a save, if the save is whole and its cards are still the same."""
    match saved:  # [save.checked]
        case {"format": int(version)} if version > FORMAT:
            raise EngineError("NewerSave", f"The save is in format {version}, not {FORMAT}.")
        case {"format": 1, "cards": cards, "game": log, "checksum": checksum} if (
            _digest([cards, log]) == checksum
        ):
            _require_same_cards(library, cards)
            return list(log)
    raise EngineError("DamagedSave", "This is not a save, or it has been altered.")


def _require_same_cards(library: Library, then: dict[str, str]) -> None:
    now = {card.name: _digest(card.file) for card in library if card.name in then}
    changed = [name for name in then if now.get(name) != then[name]]  # [save.cards]
    changed = [name for name in changed if not was_corrected(then[name], now.get(name))]  # full set
    if changed:
        raise EngineError("CardsChanged", f"Changed since the save: {', '.join(changed)}.")


def hash_chain(events: list[Json]) -> list[str]:
    links = ["0" * 64]
    for event in events:
        links.append(_digest(event, after=links[-1]))  # [replay.chain]
    return links[1:]


def _digest(value: object, after: str = "") -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256((after + text).encode()).hexdigest()
