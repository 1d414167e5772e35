from contextlib import nullcontext

import pytest

from cardwright.engines.direct_reference import DirectReference


@pytest.fixture
def text_without_a_child(monkeypatch):
    """A child is sent all the templates for each card, which is slow for many thousands."""
    monkeypatch.setattr(
        "cardwright.play.rules_text.connect", lambda _: nullcontext(DirectReference())
    )
