"""The hashes of section 21 of the harness contract."""

import hashlib
import json
from collections.abc import Iterable

FIRST_LINK = "0" * 64

_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def hash_chain(events: Iterable[object]) -> list[str]:
    links = [FIRST_LINK]
    for event in events:
        links.append(_sha256(links[-1] + _canonical(event)))
    return links[1:]


def head_of(events: Iterable[object]) -> str:
    """The last link, which vouches for every event."""
    return [FIRST_LINK, *hash_chain(events)][-1]


def card_digest(card: object) -> str:
    return _sha256(_canonical(card))[:16]


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()
