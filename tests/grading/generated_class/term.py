"""The policy and the surprise drop with which the class is graded."""

import json

SKIPPED_TEST = "test_the_same_card_twice_is_a_duplicate_too"
SURPRISE_COLUMN, SURPRISE_POINTS = "surprise_exam", 3
PRIVATE_CARD = {
    "name": "Private Ogre",
    "type": "minion",
    "cost": 1,
    "attack": 1,
    "health": 1,
    "flavor": "Unseen until the exam",
}
# So far off that the class is on time, whenever it is generated.
POLICY = f"""\
due = 2090-01-01T12:00:00Z
engines = ["python", {{ command = ["./run.sh"] }}]
packages = ["click"]
skip_tests = ["{SKIPPED_TEST}"]

[weights]
{SURPRISE_COLUMN} = {SURPRISE_POINTS}

[late]
per_day = 0.1

[limits]
call_seconds = 1
memory_mb = 512
"""
A_DAY_AND_A_HALF_LATE = "2090-01-03T00:00:00Z"


def write_surprise_drop(folder):
    """Any engine that passes one test of module 01 can play it."""
    plays = [{"setup": {"p0": {"board": [PRIVATE_CARD["name"]]}}}]
    (folder / "cards").mkdir(parents=True)
    (folder / "cards" / "ogre.json").write_text(json.dumps(PRIVATE_CARD), encoding="utf-8")
    (folder / "surprise.json").write_text(json.dumps({"module": 1, "plays": plays}), "utf-8")
