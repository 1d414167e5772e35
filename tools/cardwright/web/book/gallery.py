"""The page of all the cards. `static/book/gallery.js` filters it."""

from collections import Counter

from cardwright.course.card_sets import sets_of
from cardwright.course.modules import all_modules
from cardwright.course.registry import default_game
from cardwright.web.book.cards import all_cards
from cardwright.web.book.faces import face
from cardwright.web.book.pages import GALLERY, Page, drop_address, lesson_address
from cardwright.web.book.rendering import listing
from cardwright.web.book.templating import fill


def gallery_page() -> Page:
    cards = [(card, card.words) for card in all_cards().values()]
    uses = Counter(word for _, words in cards for word in words)
    groups: dict[str, list[tuple[str, int]]] = {}
    for word, count in sorted(uses.items()):
        groups.setdefault(word.partition(".")[0], []).append((word, count))
    html = fill(
        "gallery.html",
        cards=cards,
        groups=groups,
        games=list(dict.fromkeys(card.game.name for card, _ in cards)),
        modules=all_modules(),
        sets=sets_of(default_game()),
        face=face,
        listing=listing,
        lesson_address=lesson_address,
        drop_address=drop_address,
    )
    meta = {"hide": ["navigation", "toc"], "search": {"boost": 0.2}}
    return Page(GALLERY, "Cards", html, meta=meta)
