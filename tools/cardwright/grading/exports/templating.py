"""The scripts and the workflow, with their blanks filled in."""

import re
from pathlib import Path


def filled_template(name: str, **blanks: str) -> str:
    """Line ends are always Unix's, even from a checkout on Windows."""
    text = (Path(__file__).with_name("templates") / name).read_text(encoding="utf-8")
    return re.sub(r"@([A-Z]+)@", lambda blank: blanks[blank[1].lower()], text)
