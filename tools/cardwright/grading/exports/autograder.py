"""What `run_autograder` starts on Gradescope: one submission in, `results.json` out.

With `--prepare` it makes the unseen cases instead, which `setup.sh` does once for the image.
"""

import json
import os
import sys
import time
import traceback
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.grading.exports import private_drops
from cardwright.grading.exports.gradescope_adjustments import with_adjustments
from cardwright.grading.exports.gradescope_results import results_document, without_a_score
from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.job import Job, run_job
from cardwright.grading.policy import Policy, read_policy
from cardwright.grading.policy_surprises import with_surprises
from cardwright.grading.unseen.answers import FOLDER as UNSEEN
from cardwright.grading.unseen.answers import StoredExams
from cardwright.support.errors import BadInput, CannotVerify, CardwrightError
from cardwright.support.files import write_text
from cardwright.support.toml import read_toml
from cardwright.support.versioned import read_versioned

FORMAT = 1
SETTINGS = "cardwright-autograder.json"
POLICY = "policy.toml"

_ENGINE_USER = "nobody"
# The grader and the engine share 768 MB. With half a CPU, 4 s of computing take 8 s.
_SMALLER_LIMITS: dict[str, Any] = {"memory_mb": 512, "wall_seconds": 15}
_OUT_OF_TIME = (
    "Grading ran out of time. An engine that loops or waits in most tests can cause that, and "
    "`cardwright check` would show it. If it shows none, the time allowed is too short."
)


def main(home: Path) -> None:
    began = time.monotonic()
    try:
        document = _grade(home)
    except KeyboardInterrupt:
        document = without_a_score(_OUT_OF_TIME)
    except CardwrightError as error:
        document = without_a_score(str(error))
    except Exception as error:
        traceback.print_exc()  # Gradescope shows this to the instructor alone.
        document = without_a_score(f"The grader failed: {error!r}")
    document["execution_time"] = round(time.monotonic() - began)
    write_text(home / "results" / "results.json", json.dumps(document, indent=1))


def prepare(home: Path) -> None:
    policy = _policy_with_exams(home / "source")
    if exams := policy.exams:
        list(exams.make(exams.missing(policy.unseen_modules), jobs=1))


def _grade(home: Path) -> dict[str, Any]:
    policy = _policy(home / "source")
    hand_in = HandIn("Your submission", (Upload(home / "submission", "the submission"),))
    result = run_job(Job(hand_in, policy, setting="", earlier=None, alone=True)).result
    assert result is not None, "only a job that is not alone is ever put off"
    result = with_adjustments(result, policy, home / "submission_metadata.json")
    return results_document(result, policy)


def _policy_with_exams(source: Path) -> Policy:
    if (settings := read_versioned(source / SETTINGS, FORMAT)) is None:
        raise BadInput(f"{SETTINGS} is missing or damaged.", "Export the autograder again.")
    file = source / POLICY if (source / POLICY).is_file() else None
    policy = read_policy(file, settings["through"])
    seed = settings["seed"] if policy.seed is None else policy.seed
    return replace(policy, exams=StoredExams.under(source / UNSEEN, seed))


def _policy(source: Path) -> Policy:
    policy, file = _policy_with_exams(source), source / POLICY
    try:
        policy = with_surprises(policy, list(source.glob(private_drops.FOLDER)))
    except Exception:  # What it says may quote a private card.
        traceback.print_exc()
        raise CannotVerify("The surprise drops could not be prepared.") from None
    chosen = read_toml(file).get("limits", {}) if file.is_file() else {}
    limits = {name: value for name, value in _SMALLER_LIMITS.items() if name not in chosen}
    if sys.platform != "win32" and os.geteuid() == 0:
        limits["user"] = _ENGINE_USER
    else:
        print("This is not root, as it is on Gradescope, so the engine runs with your rights.")
    return replace(policy, limits=replace(policy.limits, **limits))


if __name__ == "__main__":
    (prepare if "--prepare" in sys.argv else main)(Path(sys.argv[1]).resolve())
