"""What to add to a `harness.py` that was made before the course had one of its calls."""

import re

from cardwright.course.layout import TEMPLATE


def with_signature(message: str, call: str) -> str:
    if not message.startswith("harness.py has no function"):
        return message
    template = (TEMPLATE / "src" / "harness.py").read_text(encoding="utf-8")
    stub = re.search(rf"^def {re.escape(call)}\(.*:$", template, re.MULTILINE)
    if stub is None:
        return message
    return f"{message}. Add it:\n\n    {stub[0]}\n\ncourse/harness-contract.md says what it gives"
