"""What the games' definitions give the page to teach."""

import re

import pytest

from cardwright.course.registry import course_games, find_game
from cardwright.course.schema import built_in_keywords, whole_schema
from cardwright.course.templates import text_templates
from cardwright.play.endings import why_it_ended
from cardwright.web.viewer.page import TABLE_FILES

# A word that opens a card's text and stands alone, as in "Battlecry: ..." or "Echo."
LABEL = re.compile(r"^([A-Z][a-z]+(?: [A-Z][a-z]+)?)[:.]")


def letters(word):
    return word.replace(" ", "").lower()


@pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)
def test_a_game_has_a_goal_and_a_gloss_for_every_keyword_and_label(game):
    texts = [each["text"] for each in text_templates(game)["parts"]["text"]]
    labels = [found[1] for found in map(LABEL.match, texts) if found]
    keywords = built_in_keywords(whole_schema(game))
    assert labels and keywords and game.goal and game.how_to_play
    glossed = set(map(letters, game.keywords))
    assert [word for word in (*keywords, *labels) if letters(word) not in glossed] == []


def words_in(choice):
    """The words that a part of a schema allows: its constants, and its objects' keys."""
    words = {*choice.get("properties", ()), *([choice["const"]] if "const" in choice else ())}
    branches = [*choice.get("anyOf", ()), *choice.get("oneOf", ())]
    branches += [choice[key] for key in ("then", "else") if key in choice]
    return words.union(*map(words_in, branches))


@pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)
def test_the_log_has_plain_words_for_every_trigger(game):
    [script] = (file for file in TABLE_FILES if file.name == "triggers.js")
    plain = set(re.findall(r"^  (\w+): ", script.read_text("utf-8"), re.MULTILINE))
    patterns = words_in(whole_schema(game)["$defs"]["pattern"])
    assert "turnStarted" in patterns and patterns - plain == set()


def hero(health):
    return {"hero": {"health": health}}


def crew(dice, reputation):
    return {"haul": [{}] * dice, "reputation": reputation}


@pytest.mark.parametrize(
    ("game", "winner", "players", "before_last", "said"),
    [
        ("tavern", None, [hero(3), hero(2)], "Damaged", ""),
        ("tavern", 0, [hero(3), hero(-2)], "Damaged", "1's hero has no Health left."),
        ("tavern", 1, [hero(3), hero(2)], "Destroyed", "0's hero was destroyed."),
        ("stack", 1, [{"life": 0}, {"life": 5}, {"life": 1}], "PlayerLost",
         "0 ran out of life. 2 had to draw from an empty deck."),
        ("stack", "draw", [{"life": 0}, {"life": -1}], "PlayerLost",
         "0 ran out of life. 1 ran out of life."),
        ("heist", 1, [crew(2, 30), crew(8, 9)], "StepStarted",
         "1 started a turn with 8 dice in the haul."),
        ("heist", 1, [crew(2, 8), crew(8, 9)], "CreditsGained",
         "A deck ran out, and 1's reputation was higher: 9 to 8."),
        ("heist", "draw", [crew(2, 9), crew(8, 9)], "CreditsGained",
         "A deck ran out, with both reputations at 9."),
    ],
)  # fmt: skip
def test_each_way_to_end_has_its_own_reason(game, winner, players, before_last, said):
    def spelt(piece):
        if isinstance(piece, str):
            return piece
        return f"{piece['owner']}'s" if "owner" in piece else str(piece["player"])

    log = [{"event": before_last}, {"event": "GameEnded"}]
    sentences = why_it_ended(find_game(game), {"winner": winner, "players": players}, log)
    assert " ".join("".join(map(spelt, each)) for each in sentences) == said
