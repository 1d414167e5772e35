"""A ruleset: the tables that make the kernel play one particular game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.variables import Variable

if TYPE_CHECKING:
    from engine.kernel.commands import Command
    from engine.kernel.language import Word


Entry = TypeVar("Entry")  # module 03
React = Callable[[Game, Sequence[Event]], None]  # module 06


class Reaction(NamedTuple):  # module 06
    """Something to do after each step, which is given that step's events."""

    react: React
    # While this is empty there is nothing to do, and it is empty in most steps.
    waits_for: Variable[Any] | None = None


@dataclass(frozen=True)
class Ruleset:
    """The tables of what one mechanic adds. A game is its mechanics, combined with `|`.

    Nothing registers itself, so two games can live in one process and never meet.
    """

    events: tuple[type[Event], ...] = ()
    commands: Mapping[str, type[Command]] = field(default_factory=dict)  # module 03
    words: Mapping[str, Word] = field(default_factory=dict)  # module 04
    # For a word that an earlier mechanic defined: from that definition to a fuller one.
    extensions: Mapping[str, Callable[[Word], Word]] = field(default_factory=dict)  # module 13
    # Where a filter looks unless it names a zone, in table order.
    in_play: Callable[[Game], Sequence[int]] | None = None  # module 05
    after_step: tuple[Reaction, ...] = ()  # module 06

    @cached_property
    def usual_reactions(self) -> tuple[React, ...]:  # module 06
        return tuple(each.react for each in self.after_step if each.waits_for is None)

    @cached_property
    def all_reactions(self) -> tuple[React, ...]:  # module 16
        return tuple(each.react for each in self.after_step)

    @cached_property
    def reactions_wait_for(self) -> tuple[Variable[Any], ...]:  # module 16
        return tuple({each.waits_for: None for each in self.after_step if each.waits_for})

    def __or__(self, other: Ruleset) -> Ruleset:
        """Both sets of rules. Nothing may be defined twice, so nothing is silently replaced."""
        _refuse_repeats("event", [event.kind for event in self.events + other.events])
        words = _merged("word", self.words, other.words)  # module 04
        words |= _extended(self.words, other.extensions)  # module 13
        if self.in_play and other.in_play:  # module 05
            raise ValueError("`in_play` is defined twice.")
        return Ruleset(
            events=self.events + other.events,
            commands=_merged("command", self.commands, other.commands),  # module 03
            words=words,  # module 04
            extensions=self.extensions,  # module 13
            in_play=self.in_play or other.in_play,  # module 05
            after_step=self.after_step + other.after_step,  # module 06
        )


def _refuse_repeats(what: str, names: list[str]) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"The {what} {max(names, key=names.count)} is defined twice.")


# module 03
def _merged(what: str, one: Mapping[str, Entry], other: Mapping[str, Entry]) -> dict[str, Entry]:
    _refuse_repeats(what, [*one, *other])
    return {**one, **other}


def _extended(  # module 13
    words: Mapping[str, Word], extensions: Mapping[str, Callable[[Word], Word]]
) -> dict[str, Word]:
    if missing := [name for name in extensions if name not in words]:
        raise ValueError(f"The word {missing[0]} is extended before it is defined.")
    return {name: extend(words[name]) for name, extend in extensions.items()}
