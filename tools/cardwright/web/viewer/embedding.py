"""A real run on the reference, as a page for a lesson to embed."""

from contextlib import nullcontext
from pathlib import Path

from cardwright.checking.origin import course_origin
from cardwright.checking.plugin.card_library import answer_cards, library_for
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import level_of
from cardwright.course.registry import game_of
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import Engine, connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.engine_under_test import Subject, reference_subject
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.text import quote
from cardwright.web.viewer.page import viewer_page
from cardwright.web.viewer.story_builders import scenario_story


def scenario_page(file: Path, name: str | None = None, reference: Engine | None = None) -> str:
    """The named scenario, or the file's first. A module's own shows only what that module has.

    Starting the reference takes longer than playing, so a caller with many pages lends its own.
    """
    document = read_scenario_file(file)
    scenarios = document["scenarios"]
    scenario = next((each for each in scenarios if name in (None, each["name"])), None)
    if scenario is None:
        cause = f"{shown_path(file)} has no scenario {quote(name or '')}."
        raise BadInput(cause, f"It has: {', '.join(each['name'] for each in scenarios)}.")
    subject = _subject_for(file, game_of(document))
    with nullcontext(reference) if reference else connect(REFERENCE, in_process=True) as engine:
        story = scenario_story(engine, subject.cards, scenario, subject.level)
    if story.verdict:
        cause = f"{shown_path(file)} fails on the reference: {story.verdict.summary}"
        raise BadInput(cause, "A lesson shows only a run that passes.")
    return viewer_page(story)


def _subject_for(file: Path, game: GameDefinition) -> Subject:
    if origin := course_origin(file.resolve()):
        return Subject(REFERENCE, level_of(origin.module.number), library_for(origin, answer_cards))
    return reference_subject(game)
