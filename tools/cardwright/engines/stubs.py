"""What to add to a `harness.py` that lacks one of the contract's calls."""

from cardwright.course.harness_stubs import harness_stubs


def with_signature(message: str, call: str) -> str:
    if not message.startswith("harness.py has no function") or call not in harness_stubs():
        return message
    signature = harness_stubs()[call].partition("\n")[0]
    return f"{message}. Add it:\n\n    {signature}\n\ncourse/harness-contract.md says what it gives"
