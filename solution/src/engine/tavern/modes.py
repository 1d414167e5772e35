"""Choose One. The mode is part of the action, so the game never has to stop for it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.kernel.cards import Card, Json
from engine.kernel.commands import Refusal
from engine.kernel.language import Reader
from engine.kernel.ruleset import Ruleset


def mode_refusal(card: Card, modes: Sequence[int] | None) -> Refusal | None:
    if not card.modes:
        return Refusal("BadMode", "It has no modes.") if modes else None
    if not modes or len(modes) != 1 or modes[0] not in range(len(card.modes)):  # [choice.one-mode]
        return Refusal("BadMode", f"Give exactly one mode, from 0 to {len(card.modes) - 1}.")
    return None


def in_mode(card: Card, index: int) -> Card:
    """The card as if that mode were all it said. No later step need know that there were two."""
    mode = card.modes[index]
    effects = card.effects + mode.effects  # [choice.not-battlecry]
    return replace(card, target=mode.target, requires=mode.requires, effects=effects)


def _with_modes(read: Reader, modes: list[Json]) -> list[Callable[[Card], Card]]:
    texts = tuple(
        Card(
            name="",
            type="mode",
            stats={},
            effects=read.effects(mode["effects"]),
            target=read.filter(mode["target"]) if "target" in mode else None,
            requires=read.condition(mode["requires"]) if "requires" in mode else None,
        )
        for mode in modes
    )
    return [lambda card: replace(card, modes=texts)]


RULES = Ruleset(words={"card.modes": _with_modes})
