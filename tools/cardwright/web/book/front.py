"""The front page."""

from cardwright.course.modules import all_modules
from cardwright.course.registry import default_game
from cardwright.course.rulebook import rules
from cardwright.web.book.cards import course_card
from cardwright.web.book.faces import face
from cardwright.web.book.pages import FRONT, Page, lesson_address, workshop_address
from cardwright.web.book.parts import parts, workshops
from cardwright.web.book.rendering import listing
from cardwright.web.book.templating import fill

_HAND = ("fireball", "acolyte-of-pain", "armorsmith")
_START = """\
uv tool install ".[book]" --with-executables-from pytest
cardwright init ../my-engine
cd ../my-engine
cardwright check
"""


def front_page() -> Page:
    hand = [course_card(stem, default_game()) for stem in _HAND]
    html = fill(
        "front.html",
        parts=parts(),
        workshops=workshops(),
        workshop_address=workshop_address,
        modules=all_modules(),
        rule_count=len(rules()),
        faces=[face(card) for card in hand],
        example=listing(hand[1].source or "", "json"),
        start=listing(_START, "console"),
        lesson_address=lesson_address,
    )
    meta = {"hide": ["navigation", "toc"], "search": {"exclude": True}}
    return Page(FRONT, "Home", html, meta=meta)
