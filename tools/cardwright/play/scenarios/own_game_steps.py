"""Explaining a step that a learner's own game refuses, as no rulebook says what its codes mean."""

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.engines.faults import Fault
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.table import Table, parse_reference
from cardwright.play.views import labels_in
from cardwright.play.words import describe_event
from cardwright.support.json_values import Json, strings_in
from cardwright.support.text import one_of, quote

_MOST_SHOWN = 3


def require_references_under_id_keys(keys: Json, game: GameDefinition, op: str) -> None:
    """Under any other key, "p0:NAME" would reach the engine as text."""
    for key in (key for key in keys if key not in ID_FIELDS):
        for text in filter(parse_reference, strings_in(keys[key])):
            raise Mismatch(
                f"{quote(text)} names a card, but the tools do not look for one under {quote(key)}."
                f"\nRename the key here, in the engine and at {game.place(('actions', op))}."
                f"\nA card may stand under {one_of(sorted(ID_FIELDS))}.",
                authoring=True,
            )


def sent_and_legal(table: Table) -> str:
    """More lines for a refusal: the action that was sent, and the legal ones most like it."""
    if table.level.game.is_in_course or not (sent := table.sent):
        return ""
    try:
        legal, labels = list(table.game.legal_actions()), labels_in(table.view())
    except Fault:  # The refusal came first, and is what the scenario is about.
        return ""

    def distance(action: Json) -> tuple[bool, int]:
        differing = sum(action.get(key) != sent.get(key) for key in {*action, *sent})
        return action["action"] != sent["action"], differing

    def line(action: Json) -> str:
        keys = {key: value for key, value in action.items() if key != "action"}
        return f"\n  {describe_event(keys | {'event': action['action']}, labels)}"

    nearest = "".join(map(line, sorted(legal, key=distance)[:_MOST_SHOWN]))
    others = f"The nearest legal actions:{nearest}" if legal else "No action is legal."
    return f"\nThe action sent:{line(sent)}\n{others}"
