"""Adding the instructor's surprise drops to a grading policy, each proved first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.grading.policy import Policy
from cardwright.grading.surprise.drop import find_drops
from cardwright.grading.surprise.proof import prove, references
from cardwright.support.errors import BadInput


def with_surprises(
    policy: Policy, paths: Sequence[Path], say: Callable[[str], object] = lambda _: None
) -> Policy:
    """Drops for later modules are left out, so one folder can serve a whole term."""
    proved, last = [], max(policy.modules)
    for drop in find_drops(paths):
        if drop.module > last:
            say(f"Passed over the drop {drop.name}, which is for module {drop.module:02d}.")
            continue
        with references(drop.module) as engines:
            proved.append(prove(drop, engines))
    if paths and not proved:
        raise BadInput(
            f"No surprise drop is for module {last:02d} or an earlier one.",
            "Raise --through, or leave out --drops.",
        )
    return replace(policy, surprises=tuple(proved))
