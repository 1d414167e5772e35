"""The autograder zip that an instructor uploads to Gradescope."""

import json
import math
import zipfile
from collections.abc import Sequence
from pathlib import Path

from cardwright.course.layout import TRACKS
from cardwright.engines.engine_toml import track_launchers
from cardwright.engines.packages import distribution_name
from cardwright.grading.exports.autograder import FORMAT, POLICY, SETTINGS
from cardwright.grading.exports.gradescope_results import without_a_score
from cardwright.grading.exports.private_drops import private_drop_files
from cardwright.grading.exports.templating import filled_template
from cardwright.grading.exports.wheel import own_wheel, zipped
from cardwright.grading.policy import Policy, read_policy
from cardwright.grading.policy_surprises import with_surprises
from cardwright.grading.unseen.answers import draw_seed
from cardwright.support.errors import BadInput
from cardwright.support.files import replacing
from cardwright.support.json_values import Json

# For the container to start, and for the grader to stop and write its result.
_SPARE_SECONDS = 45
# A generous allowance for one run of one module's tests, at Gradescope's half a CPU.
_SECONDS_A_RUN = 5
MOST_MINUTES = 40
_UNFINISHED = "The grader stopped before it could write a result. It may have run out of memory."


def advised_minutes(policy: Policy) -> int:
    """A time-out in tens of minutes. Tests, unseen cases and each kind of drop all run once."""
    runs = 2 * len(policy.modules) + len(policy.unseen_modules) + len(policy.surprises)
    return min(MOST_MINUTES, 10 * math.ceil((runs * _SECONDS_A_RUN + _SPARE_SECONDS) / 600))


def requirements(policy: Policy) -> list[str]:
    """The policy's packages, by the names that pip is to install."""
    return sorted(set(map(distribution_name, policy.limits.packages or ())))


def write_autograder(
    file: Path,
    *,
    through: str | None,
    config: Path | None,
    drops: Sequence[Path],
    setup: Path | None,
    minutes: int | None,
) -> Policy:
    policy = with_surprises(read_policy(config, through), drops)
    earlier = _settings_in(file) if file.exists() else {}
    if earlier is None:
        raise BadInput(f"{file} exists, and `export` did not write it.", "Name another with -o.")
    seconds = str((minutes or advised_minutes(policy)) * 60 - _SPARE_SECONDS)
    # An autograder that is exported again, with an extension say, must give the same scores.
    seed = earlier["seed"] if "seed" in earlier else draw_seed()
    settings = {"format": FORMAT, "through": f"{policy.modules[-1]:02d}", "seed": seed}
    texts = {
        "setup.sh": filled_template("setup.sh"),
        "run_autograder": filled_template("run_autograder", seconds=seconds),
        SETTINGS: json.dumps(settings),
        "unfinished.json": json.dumps(without_a_score(_UNFINISHED)),
    }
    if packages := requirements(policy):
        texts["requirements.txt"] = "".join(f"{name}\n" for name in packages)
    copies = {POLICY: config, "extra-setup.sh": setup, **private_drop_files(policy)}
    if track_launchers()["typescript"] in (policy.limits.launchers or ()):
        copies["package.json"] = TRACKS / "typescript" / "package.json"
    files = {name: text.encode() for name, text in texts.items()}
    files |= {name: _read(source) for name, source in copies.items() if source}
    files.update([own_wheel()])
    with replacing(file, "Name another place with -o.") as draft:
        draft.write_bytes(zipped(files))
    return policy


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.", "Check its path.") from None


def _settings_in(file: Path) -> Json | None:
    """None if it is no autograder of ours."""
    try:
        with zipfile.ZipFile(file) as archive:
            return dict(json.loads(archive.read(SETTINGS)))
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, TypeError):
        return None
