import json

import pytest

from cardwright.course.stages.derive import write_stage


class Folder:
    """Laid out as a workspace is, round one stage of the reference."""

    def __init__(self, root):
        self.root = root

    def write(self, path, value):
        file = self.root / path
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(value, indent=2), encoding="utf-8")

    def spell(self, name, *effects, **keys):
        card = {"name": name, "type": "spell", "cost": 1, "effects": effects, **keys}
        self.write(f"cards/{name.lower()}.json", card)

    def scenario(self, name, **enemy):
        """Casts the spell, and expects this of the opponent."""
        scenario = {
            "name": "cast",
            "why": "It does what it says.",
            "rules": ["effects.in-order"],
            "setup": {"p0": {"hand": [name]}},
            "steps": [{"op": "play", "card": f"p0:{name}"}],
            "expect": [{"player": "p1", **enemy}],
        }
        self.write(f"tests/{name.lower()}.json", {"card": name, "scenarios": [scenario]})


@pytest.fixture
def folder(make_workspace):
    """A practice folder with the engine of module 04, in a workspace at that module."""
    folder = Folder(make_workspace(4) / "another")
    write_stage(4, folder.root / "src")
    folder.spell("Zap", {"damage": {"to": "enemyHero", "amount": 2}})
    folder.scenario("Zap", health=28)
    return folder


@pytest.fixture
def ask(cli, folder):
    def run(*arguments, expect=0):
        return cli(*arguments, "--in", "another", cwd=folder.root.parent, expect=expect)

    return run
