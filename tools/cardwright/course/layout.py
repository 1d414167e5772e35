"""Where the course, the reference and the template are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_BUNDLE = _PACKAGE / "_bundle"

ROOT = _BUNDLE if _BUNDLE.is_dir() else _PACKAGE.parent.parent
GAMES = _PACKAGE / "games"
COURSE = ROOT / "course"
SOLUTION = ROOT / "solution"
SETS = SOLUTION / "sets"
TEMPLATE = ROOT / "workspace-template"
GAME_TEMPLATE = ROOT / "game-template"
TRACKS = ROOT / "tracks"

# The folder of `course/` that holds the workshops. Nothing in it bears on a result or a grade.
WORKSHOPS = "workshops"
# The folder of a workspace that holds an exercise. It is laid out like a workspace itself.
PRACTICE = "practice"
# Where a workspace defines games. They are part of its engine, and so cannot change during a drop.
OWN_GAMES = "src/games"
