"""What the page teaches of a game: its goal, its rules and its keywords."""

from collections.abc import Iterable, Sequence

from cardwright.course.file_kinds import is_keyword
from cardwright.course.levels import FULL_SET, Level
from cardwright.course.rulebook import rules
from cardwright.documents.mentions import named_by
from cardwright.play.rules_text import reference_texts
from cardwright.support.json_values import Json


def guide_to(level: Level) -> Json:
    game = level.game
    return {
        "title": game.title,
        "goal": game.goal,
        "how_to_play": game.how_to_play,
        "keywords": game.keywords,
    }


def rules_of(level: Level) -> list[Json]:
    """The rulebook's part on this game, under the titles of the modules that have built it."""
    titles = {module.number: module.title for module in level.modules if not module.exercise}
    titles |= {FULL_SET: "The full set"} if level.module == FULL_SET else {}
    sections = (
        {"title": title, "rules": {r.id: r.text for r in rules().values() if r.module == number}}
        for number, title in titles.items()
    )
    return [each for each in sections if each["rules"]]


def defined_keywords(names: Iterable[str], files: Sequence[Json], known: Json) -> dict[str, str]:
    """The text of each keyword file that these cards use, bar those that are `known`."""
    new = [f for f in named_by(list(names), files) if is_keyword(f) and f["name"] not in known]
    return dict(zip((file["name"] for file in new), reference_texts(new), strict=True))
