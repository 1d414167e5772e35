"""Engines with one bug each: small patches on a stage of the reference, each with a witness.

Models wrote them: those of the three parts, with no sight of the tests or the generator.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from cardwright.course.rulebook import rules
from cardwright.course.stages.derive import stage_sources, write_sources
from cardwright.course.stages.patches import Patch, patched
from cardwright.engines.spec import EngineSpec

FAULTS = Path(__file__).with_name("faults")
# A folder of faults -> the stage that it patches, and the first module that it is about.
SETS = {"full-marks": (12, 1), "part-1": (12, 1), "part-2": (20, 13), "part-4": (24, 23)}


@dataclass(frozen=True)
class Planted:
    name: str
    folder: Path
    patches: tuple
    # That of the rule which it breaks.
    module: int

    def sources(self):
        stage = SETS[self.folder.name][0]
        return patched(stage_sources(stage), self.patches, self.folder / "faults.json", stage)

    def write(self, scratch):
        write_sources(self.sources(), src := Path(scratch, self.name, "src"))
        return EngineSpec(src)


def planted_in(name):
    folder = FAULTS / name
    return [
        Planted(
            each["name"],
            folder,
            tuple(Patch(**patch) for patch in each["patches"]),
            rules()[each["rule"]].module,
        )
        for each in json.loads((folder / "faults.json").read_bytes())
    ]
