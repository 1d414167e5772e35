"""The reference, called with nothing in between. Only an engine that we trust may run so."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from cardwright.engines.connection import BatchedCall, Refusal
from cardwright.engines.in_process import InProcess
from cardwright.engines.reply_shapes import Part
from cardwright.engines.spec import REFERENCE
from cardwright.support.json_values import JsonLike


class DirectReference:
    """Has `Engine`'s methods for playing, without its JSON, its checks or its limits."""

    def __init__(self) -> None:
        self._loader = loader = InProcess(REFERENCE)
        if "fault" in (reply := loader.greeting()):
            raise ImportError(f"The reference engine does not load: {reply['message']}")
        self._harness = harness = sys.modules["harness"]
        loader.close()
        self.place, self.copy = harness.place, harness.copy
        self.view, self.log, self.legal_actions = harness.view, harness.log, harness.legal_actions
        self.rebuild, self.render_text = harness.rebuild, harness.render_text
        self.limit = harness.limit
        self._imported: set[str | None] = set()

    def load_cards(self, cards: Sequence[JsonLike], schema: JsonLike) -> Any:
        if (game := schema.get("x-game")) in self._imported:
            return self._harness.load_cards(list(cards), schema)
        self._imported.add(game)
        with self._loader.visiting():  # A game's modules are imported with its first library.
            return self._harness.load_cards(list(cards), schema)

    def new_game(self, library: Any, setup: JsonLike) -> Any:
        return self._harness.new_game(library, setup)

    def act(self, game: Any, action: JsonLike) -> Refusal | None:
        refusal = self._harness.act(game, action)
        return Refusal(refusal["code"], refusal["message"]) if refusal else None

    def batch(self, game: Any, calls: Sequence[BatchedCall]) -> Iterator[Part]:
        return (self.call(name, game, *arguments) for name, arguments in calls)

    def call(self, name: str, on: Any, *arguments: object) -> Part:
        return Part(self.make(name, on, *arguments), name)

    def make(self, name: str, on: Any, *arguments: object) -> Any:
        return getattr(self._harness, name)(*([] if on is None else [on]), *arguments)


@cache
def shared_reference() -> DirectReference:
    return DirectReference()
