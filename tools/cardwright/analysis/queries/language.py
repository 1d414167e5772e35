"""The language of `census`.

query := clause {("and" | "or") clause}          "and" binds more tightly
clause := ["not"] test {("with" | "without") test}
test := WORD [("=" | "<" | ">" | "<=" | ">=") VALUE]
"""

import re
from dataclasses import dataclass

from cardwright.analysis.queries.words import contents, dictionary, fixed_values
from cardwright.course.definition import GameDefinition
from cardwright.course.registry import course_games, default_game
from cardwright.course.vocabulary import Word
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import one_of, quote

_TOKEN = re.compile(r"""[<>]=?|==?|"[^"]*"|'[^']*'|[^\s<>=]+""")
_SIGNS = ("=", "==", "<", ">", "<=", ">=")
_JOINTS = ("with", "without", "and", "or")
_EXAMPLE = "A query looks like: aura without zone. `cardwright census --list` shows more."


@dataclass(frozen=True)
class Test:
    word: Word
    # A key of the very thing being described, as opposed to a word at any depth within it.
    is_own_key: bool
    sign: str = ""
    value: object = None


@dataclass(frozen=True)
class Clause:
    wanted: bool
    subject: Test
    # Each test, and whether the subject must pass it or fail it.
    conditions: tuple[tuple[Test, bool], ...]


# A card matches if it meets every clause of any one list.
Query = list[list[Clause]]


def parse_query(text: str, game: GameDefinition) -> Query:
    if (name := text.strip()) not in game.queries and name in default_game().queries:
        fix = f"Write a query in the words of {game.vocabulary_file}."
        raise BadInput(f"{quote(name)} is a query about {default_game().title}.", fix)
    text = game.queries.get(name, (text,))[0]
    tokens: list[str] = _TOKEN.findall(text)
    query = [[_clause(tokens, game)]]
    while tokens:
        joint = tokens.pop(0)
        if joint not in ("and", "or"):
            fix = suggest(joint, _JOINTS, f"Join words with {one_of(_JOINTS)}. {_EXAMPLE}")
            raise BadInput(f"The query cannot go on with {quote(joint)}.", fix)
        if joint == "or":
            query.append([])
        query[-1].append(_clause(tokens, game))
    return query


def _clause(tokens: list[str], game: GameDefinition) -> Clause:
    wanted = _take(tokens, "not") is None
    subject, conditions = _test(tokens, dictionary(game)["card"]), []
    while joint := _take(tokens, "with", "without"):
        conditions.append((_test(tokens, contents(subject.word)), joint == "with"))
    return Clause(wanted, subject, tuple(conditions))


def _take(tokens: list[str], *any_of: str) -> str | None:
    return tokens.pop(0) if tokens and tokens[0] in any_of else None


def _test(tokens: list[str], owner: Word) -> Test:
    if not tokens or tokens[0] in (*_JOINTS, *_SIGNS):
        place = f"before {quote(tokens[0])}" if tokens else "at its end"
        raise BadInput(f"The query lacks a word {place}.", _EXAMPLE)
    word, is_own_key = _look_up(tokens.pop(0), owner)
    if (sign := _take(tokens, *_SIGNS)) is None:
        return Test(word, is_own_key)
    if not tokens:
        raise BadInput(f"The query lacks a value after {quote(sign)}.", "Write it as in cost=3.")
    sign = sign.replace("==", "=")
    return Test(word, is_own_key, sign, _value(tokens.pop(0), word, sign))


def _look_up(spelling: str, owner: Word) -> tuple[Word, bool]:
    game, words = owner.game, dictionary(owner.game)
    own = {part.spelling: part for part in owner.parts if part.is_key}
    if spelling in own:
        return own[spelling], True
    if spelling in words:
        return words[spelling], False
    alike = [word for word in words.values() if word.name.endswith(f".{spelling}")]
    if len(alike) == 1:
        return alike[0], False
    if alike:
        names = sorted((word.name for word in alike), key=lambda name: name.count("."))
        raise BadInput(f"{quote(spelling)} could be several words.", f"Write {one_of(names[:6])}.")
    everything = [*words, *(word.spelling for word in words.values()), *game.queries]
    known = own if nearest(spelling, own) else everything
    fix = suggest(spelling, known, f"The words are in {game.vocabulary_file}.")
    if spelling in game.queries:
        fix = f"A named query stands alone. Here, write it out: {game.queries[spelling][0]}"
    elif other := next((each for each in course_games() if _has_word(each, spelling)), None):
        fix += f" For the word of {other.title}, add --game {other.name}."
    card = "card" if game.default else f"card of {game.title}"
    raise BadInput(f"No {card} can have the word {quote(spelling)}.", fix)


def _has_word(game: GameDefinition, spelling: str) -> bool:
    return any(f".{name}".endswith(f".{spelling}") for name in dictionary(game))


def _value(token: str, word: Word, sign: str) -> object:
    value: object = {"true": True, "false": False}.get(token, token)
    if re.fullmatch(r"[0-9]{1,9}", token):
        value = int(token)
    elif token[0] in "\"'":
        value = token[1:-1]
    is_number = type(value) is int
    if not is_number and (sign != "=" or word.schema.get("type") == "integer"):
        raise BadInput(f"{quote(token)} is not a whole number.", "Write it as in cost>=3.")
    if (known := fixed_values(word)) and value not in known:
        fix = suggest(token, [str(each) for each in known], f"Use {one_of(known)}.")
        raise BadInput(f"{word.name} is never {quote(value)}.", fix)
    return value
