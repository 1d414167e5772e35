"""A difference from the reference in an unseen case, told as a failed test is."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from textwrap import wrap

from cardwright.analysis.unseen.cases import Case, load
from cardwright.analysis.unseen.causes import rare_words, words_of
from cardwright.analysis.unseen.cells import describe_cell
from cardwright.analysis.unseen.differences import UnseenDifference
from cardwright.analysis.unseen.symptoms import Symptom
from cardwright.checking.failure import Comparison, Failure, Status
from cardwright.checking.failure_text import WIDTH, render
from cardwright.checking.origin import where_taught
from cardwright.checking.plugin.diagnosis import as_failure
from cardwright.checking.plugin.engine_text import EngineText
from cardwright.checking.plugin.untaught import untaught_failure
from cardwright.course.card_sets import frame_keys, keys_beyond_the_frame
from cardwright.course.file_kinds import is_card
from cardwright.course.registry import game_of
from cardwright.course.templates import text_templates
from cardwright.engines.direct_reference import shared_reference
from cardwright.engines.faults import Fault
from cardwright.engines.spec import EngineSpec
from cardwright.play.board import board_lines
from cardwright.play.driver.session import Scene
from cardwright.play.mismatch import Mismatch
from cardwright.play.views import labels_in
from cardwright.play.words import describe_action
from cardwright.support.json_values import Json

_ONLY_AMONG_OTHERS = (
    "This case differed when it was played among others, and does not alone. Look for something "
    "that one game or card leaves behind for the next, or for chance that is not the game's own."
)
_RELAYS = {
    "copy": "Before each action the game was copied, and both took the action. This is the copy.",
    "rebuild": "After each action the game was rebuilt from its log, and went on from there.",
    "save": "After each action the game was saved and loaded, and went on from there.",
}
_WHEN = ("after set-up, as it should be:", "before the action:", "before the last action:")
_TEXT_WIDTH = WIDTH - 14


def title_of(difference: UnseenDifference) -> str:
    parting, subject = difference.parting, difference.subject
    if parting is None:
        return "a case that differs only among others"
    if parting.result.at_import:
        return "loading the engine"
    if isinstance(subject, Symptom):
        return str(subject)
    if subject and subject.topic:
        return f"the call `{subject.word}`"
    if subject is None:
        return "setting up a game"
    title = describe_cell(subject)
    marked = sorted(rare_words(difference.case) & {*words_of(difference.signature)})
    said = re.findall(r"[`.](\w+)", title)
    others = [f"`{each}`" for word in marked if (each := word.rpartition(".")[2]) not in said]
    return f"{title}, with {' and '.join(others)}" if others and not subject.circumstance else title


def explain_difference(difference: UnseenDifference, spec: EngineSpec) -> str:
    rule_ids = difference.rules
    failure = replace(_failure(difference, spec), cards=tuple(_card_lines(difference.case)))
    return render(failure, where_taught(rule_ids[0]), rule_ids)


def _failure(difference: UnseenDifference, spec: EngineSpec) -> Failure:
    if (parting := difference.parting) is None:
        return Failure(Status.WRONG, _ONLY_AMONG_OTHERS)
    if isinstance(fault := parting.problem, Fault):
        case = difference.case
        if untaught := untaught_failure(fault, case.level, case.cards, EngineText(spec)):
            return untaught
    failure = as_failure(parting.problem, Path(), Scene(None, None, {}), None, trusted_test=True)
    assert failure is not None
    views = [each.view for each in parting.expected]
    actions = tuple(
        f"{number}. {describe_action(action, labels_in(view))}"
        for number, (action, view) in enumerate(zip(parting.script.actions, views, strict=False), 1)
    )[: parting.agreed]
    if isinstance(problem := parting.problem, Mismatch) and "`legal_actions`" in problem.message:
        failure = replace(failure, comparison=_listed_or_not(problem, views[parting.agreed]))
    return replace(
        failure,
        purpose=" ".join(_RELAYS[call] for call in difference.case.calls if call in _RELAYS),
        board=(_WHEN[min(len(actions), 2)], *board_lines(views[max(parting.agreed - 1, 0)])),
        actions=actions,
    )


def _listed_or_not(mismatch: Mismatch, view: Json) -> Comparison:
    expected, actual = (
        describe_action(action, labels_in(view)) if action else "(not listed)"
        for action in (mismatch.expected, mismatch.actual)
    )
    return Comparison((expected,), (actual,), paths=("",))


def _card_lines(case: Case) -> Iterator[str]:
    """Each card that has any text: in words, and then as it is written."""
    game, library = case.level.game, load(case.level, case.cards)
    for card in filter(keys_beyond_the_frame, case.cards):
        text = _text(library, card) if is_card(card) else ""
        yield from wrap(f"{card['name']}, a {card['type']}: {text}".strip(": "), _TEXT_WIDTH)
        written = {key: value for key, value in card.items() if key not in frame_keys(game)}
        yield from wrap(
            json.dumps(written)[1:-1], _TEXT_WIDTH, initial_indent="  ", subsequent_indent="    "
        )


def _text(library: object, card: Json) -> str:
    templates = text_templates(game_of(card))
    return str(shared_reference().render_text(library, card["name"], templates))
