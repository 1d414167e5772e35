import re

from cardwright.course.layout import GAMES
from cardwright.course.registry import game_names
from cardwright.support.trees import work_files


def test_outside_its_folder_no_tool_names_a_game():
    """A stack is also a zone, and a thing that Python has, so only its use as a name counts."""
    tools = GAMES.parent
    others = "|".join(name for name in game_names() if name != "stack")
    naming = re.compile(rf"{others}|games[./]stack|stack game|game\W+stack\b")
    files = [path for path in work_files(tools) if not re.match(r"games/|_bundle/|.*vendor/", path)]
    assert len(files) > 200
    texts = {path: (tools / path).read_text("utf-8", errors="replace").lower() for path in files}
    assert [path for path, text in texts.items() if naming.search(text)] == []
