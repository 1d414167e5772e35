"""The empty functions from which a learner's `harness.py` is filled in."""

import re
from functools import cache

from cardwright.course.layout import COURSE, TEMPLATE

# The first is what a workspace starts with. The lessons give out the rest.
_FILES = (TEMPLATE / "src" / "harness.py", COURSE / "harness_stubs.py")
_FUNCTION = re.compile(r"^def (\w+)\(.*?raise NotImplementedError.*?$", re.MULTILINE | re.DOTALL)


@cache
def harness_stubs() -> dict[str, str]:
    """The source of each call's stub, by the call's name."""
    texts = (file.read_text(encoding="utf-8") for file in _FILES)
    return {stub[1]: stub[0] for text in texts for stub in _FUNCTION.finditer(text)}
