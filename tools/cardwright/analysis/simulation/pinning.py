"""Pinning a golden game anew, after a change that was meant."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from cardwright.engines.faults import Fault
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.captures.capture import Capture
from cardwright.play.captures.recording import Recording
from cardwright.play.match import Match
from cardwright.play.places import as_action, as_command, places_in
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json


def repinned(
    old: Capture,
    start: Callable[[], Match],
    cards: Sequence[Json],
    cause: str,
    added: Sequence[Json] = (),
) -> Capture:
    """Keeps the commands for as long as they are legal. If one is not, default bots play on."""
    recording = Recording(old.opening)
    try:
        recording.begin(match := start())
        with suppress(KeyError):
            for command in old.commands:
                # A card may have two places, so the command is written afresh to be compared.
                action, places = as_action(command, recording.view), places_in(recording.view)
                legal = [as_command(each, places) for each in match.actions()]
                if as_command(action, places) not in legal:
                    break
                recording.act(action)
        if len(recording.commands) < len(old.commands):
            bots = [default_bot] * len(old.opening.setup["players"])
            for action in moves(match, bots, old.opening.setup["seed"]):
                recording.act(action)
    except Fault as fault:
        raise CannotVerify(str(fault), "Nothing was pinned. Mend the engine first.") from None
    repins = (*old.repins, {"cause": cause, "was": old.head})
    return replace(recording.capture(cards, added=added), repins=repins)
