"""A deck or scenario file that forgot its `game`, and so was judged as the tavern's."""

from cardwright.course.games import GAMES
from cardwright.course.layout import COURSE
from cardwright.documents.cards import read_course_cards
from cardwright.documents.mentions import named_by
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.support.text import quote


def blaming_the_game(document: Document, problems: list[Problem]) -> list[Problem]:
    """The one cause in place of its many effects, if the file names another game's card."""
    if not problems or not isinstance(document.value, dict) or "game" in document.value:
        return problems
    for game in GAMES.values():
        folder = COURSE / "cards" / game.name
        if folder.is_dir() and (cards := named_by(document.value, read_course_cards([folder]))):
            cause = f'The file has no "game", but {cards[0]["name"]} is a card of {game.title}.'
            return [document.problem((), cause, f'Add "game": {quote(game.name)} at the top.')]
    return problems
