"""Writing a moment of a stack game as a scenario, where a cast takes several moves."""

from cardwright.games.stack.scenarios import TRIGGER
from cardwright.play.actions import Action
from cardwright.play.scenarios.positions import PositionWriter
from cardwright.play.views import Located, View
from cardwright.support.json_values import Json


class StackWriter(PositionWriter):
    def step(self, view: View, action: Action) -> Json:
        step = super().step(view, action)
        return step | {"op": "begin_cast"} if step["op"] == "cast" else step

    def _reference(self, view: View, found: Located) -> str:
        if (source := dict(found.card).get("source")) is not None:
            return TRIGGER + self.name(view, source)
        return super()._reference(view, found)


WRITER = StackWriter
