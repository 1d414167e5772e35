"""A scenario file's `text_sha`."""

from cardwright.course.file_kinds import is_card
from cardwright.play.driver.session import Session
from cardwright.play.mismatch import Mismatch
from cardwright.play.rules_text import text_sha, texts_from
from cardwright.support.json_values import Json


def require_pinned_text(session: Session, file: Json) -> None:
    """Raises Mismatch if the file pins its card's text, and the text is not that."""
    if "text_sha" not in file:
        return
    name = file["card"]
    cards = [card for card in session.cards if card["name"] == name and is_card(card)]
    if not cards:
        raise Mismatch(f"the file pins the text of {name}, which is not a card.", authoring=True)
    [text] = texts_from(session.load_cards(), cards)
    if text_sha(text) != file["text_sha"]:
        raise Mismatch(
            f"the text of {name} is not the one that the file pins. It now reads:\n"
            f"  {text or '(no text)'}\n"
            f'If that is what you mean, write "text_sha": "{text_sha(text)}".',
            authoring=True,
        )
