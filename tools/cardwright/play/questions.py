"""The calls that only read a game, asked so that any two correct engines answer alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from cardwright.course.levels import Level
from cardwright.course.templates import log_messages, text_templates
from cardwright.engines.connection import code_of, refusal_in
from cardwright.engines.reply_shapes import LIST, TEXT
from cardwright.play.actions import Action
from cardwright.play.masking import FoggedMask, Mask
from cardwright.play.match import AnyEngine
from cardwright.play.near_misses import near_miss
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.snapshots import Observer, Snapshot
from cardwright.play.views import labels_in
from cardwright.play.words import describe_action

__tracebackhide__ = True

Answers = Iterator[tuple[str, Any]]

_NEAR_MISSES = 12


@dataclass(frozen=True)
class Asking:
    """A game at one moment, and the snapshot that has just been taken of it."""

    engine: AnyEngine
    library: Any
    game: Any
    observer: Observer
    snapshot: Snapshot
    card_names: Sequence[str]

    @property
    def level(self) -> Level:
        return self.observer.level

    @property
    def players(self) -> range:
        return range(len(self.snapshot.view["players"]))


class _RenumberedFog(FoggedMask):
    def __init__(self, observer: Observer) -> None:
        super().__init__(observer.level)
        self._observer = observer

    def _named(self, key: str, value: Any) -> Any:
        return self._observer.renumbered(key, value)


def _listings(asking: Asking) -> Answers:
    if asking.card_names:
        listed = Mask(asking.level).listings(
            asking.engine.call("list_cards", asking.library).checked(LIST)
        )
        for name in asking.card_names:
            yield f"`list_cards` for {name}", [each for each in listed if each["name"] == name]


def _texts(asking: Asking) -> Answers:
    templates = text_templates(asking.level.game)
    for name in asking.card_names:
        yield (
            f"`render_text` for {name}",
            asking.engine.render_text(asking.library, name, templates),
        )


def _refusals(asking: Asking) -> Answers:
    view, chance = asking.snapshot.view, Random(asking.snapshot.step)
    legal = [action for _, action in sorted(asking.snapshot.actions.items())]
    actions: list[Action] = chance.sample(legal, min(len(legal), 3))
    actions += [near_miss(asking.level, view, legal, chance) for _ in range(_NEAR_MISSES)]
    actions[-1]["player"] = (actions[-1]["player"] + 1) % len(asking.players)
    calls = [
        ("why_not", [with_ids_changed(each, asking.observer.numbering.id)]) for each in actions
    ]
    labels = labels_in(view)
    for action, part in zip(actions, asking.engine.batch(asking.game, calls), strict=True):
        refusal = refusal_in(part)
        yield f'`why_not` for "{describe_action(action, labels)}"', code_of(refusal)


def _views(asking: Asking) -> Answers:
    for player in asking.players:
        seen = asking.engine.call("view_for", asking.game, player).value
        yield f"`view_for` player {player}", _RenumberedFog(asking.observer).view(seen, "view_for")


def _logs(asking: Asking) -> Answers:
    for player in asking.players if asking.snapshot.log else ():
        told = asking.engine.call("log_for", asking.game, player).value
        yield f"`log_for` player {player}", _RenumberedFog(asking.observer).events(told)


def _action_logs(asking: Asking) -> Answers:
    messages = log_messages(asking.level)
    for player in asking.players if asking.snapshot.log else ():
        lines = asking.engine.call("action_log", asking.game, player, messages).items()
        said = [[line.key(key).checked(TEXT) for key in ("key", "text")] for line in lines]
        yield f"`action_log` for player {player}", [": ".join(line) for line in said]


def _chain(asking: Asking) -> Answers:
    if asking.snapshot.log:
        links = asking.engine.call("hash_chain", None, asking.snapshot.log).items()
        yield "`hash_chain` of the log", [link.checked(TEXT) for link in links]


QUESTIONS: dict[str, Callable[[Asking], Answers]] = {
    "list_cards": _listings,
    "why_not": _refusals,
    "view_for": _views,
    "log_for": _logs,
    "render_text": _texts,
    "hash_chain": _chain,
    "action_log": _action_logs,
}
