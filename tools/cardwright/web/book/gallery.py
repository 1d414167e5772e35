"""The page of all the cards. `static/book/gallery.js` filters, sorts and pages it."""

from collections import Counter

from cardwright.course.card_sets import sets_of
from cardwright.course.modules import all_modules
from cardwright.course.registry import default_game
from cardwright.web.book.cards import WORDS_ON_A_FACE, all_cards
from cardwright.web.book.faces import face
from cardwright.web.book.pages import GALLERY, Page, drop_address, lesson_address
from cardwright.web.book.rendering import listing
from cardwright.web.book.templating import fill

_HIGHEST_COST_LISTED = 10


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
        words_on_a_face=WORDS_ON_A_FACE,
        classes=_values_of("class"),
        types=_values_of("type"),
        costs=range(_HIGHEST_COST_LISTED + 1),
        games=list(dict.fromkeys(card.game.name for card, _ in cards)),
        modules=all_modules(),
        sets=sets_of(default_game()),
        face=face,
        listing=listing,
        lesson_address=lesson_address,
        drop_address=drop_address,
    )
    meta = {"hide": ["navigation", "toc"]}
    return Page(GALLERY, "Cards", html, meta=meta)


def _values_of(key: str) -> list[str]:
    return sorted({card.data[key] for card in all_cards().values() if key in card.data})
