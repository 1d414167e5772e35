"""Making a drop's twin: the same card under other names, with other numbers."""

from dataclasses import dataclass
from random import Random

from jsonpointer import JsonPointerException, resolve_pointer, set_pointer

from cardwright.course.card_sets import read_course_cards
from cardwright.course.file_kinds import is_keyword
from cardwright.course.modules import Module
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import read_json
from cardwright.play.renaming import renamed
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json

_ONSETS = ("b", "br", "d", "dr", "f", "g", "gl", "h", "k", "l", "m", "n", "r", "s", "t", "th", "v")
# No English word has one of these between two vowels, so a name never spells one.
_KNOTS = tuple("bx dx fx gx mx vx zx xz vz xv qx qz qv zq vq xq fz".split())  # noqa: SIM905
_VOWELS = ("a", "e", "i", "o", "u")
_ENDINGS = ("", "l", "m", "n", "r", "sh", "x")


@dataclass(frozen=True)
class Twin:
    name: str
    cards: list[Json]
    # Each is a scenario's set-up and steps, with no expectations.
    plays: list[Json]
    game_seed: int


def make_twin(module: Module, seed: str) -> Twin:
    """The same seed always gives the same twin, so a verdict can be repeated."""
    recipe = _read_recipe(module)
    random = Random(f"{module.label} {seed}")
    originals = read_course_cards(module.drop.answer_files)
    names = {card["name"]: invent_name(card, random) for card in originals}
    cards = {card["name"]: renamed(card, names) for card in originals}
    for card in cards.values():
        card.pop("flavor", None)
    try:
        for name, ranges in recipe["vary"].items():
            for pointer, (low, high) in ranges.items():
                _vary(cards[name], pointer, range(low, high + 1), random)
    except (JsonPointerException, LookupError, TypeError, ValueError) as error:
        raise faulty_recipe(module, f'"vary" does not fit the answer ({error!r})') from None
    plays = renamed(recipe["plays"], names)
    return Twin(names[module.drop.card], list(cards.values()), plays, random.getrandbits(32))


def _read_recipe(module: Module) -> Json:
    try:
        recipe = read_json(module.drop.folder / "twin.json").value
    except BadFiles as error:
        raise faulty_recipe(module, error.problems[0].cause.rstrip(".")) from None
    if not (isinstance(recipe, dict) and recipe.get("plays") and recipe.get("vary")):
        raise faulty_recipe(module, 'it needs something in both "vary" and "plays"')
    return recipe


def faulty_recipe(module: Module, cause: str) -> CannotVerify:
    return CannotVerify(
        f"The course's {module.folder.name}/expansion/twin.json is faulty: {cause}.",
        "This is not your work's fault. Install cardwright again, or tell the course's authors.",
    )


def invent_name(card: Json, random: Random) -> str:
    def word() -> str:
        syllables = (
            random.choice(each) + random.choice(_VOWELS) for each in (_ONSETS, _KNOTS, _ONSETS)
        )
        return ("".join(syllables) + random.choice(_ENDINGS)).capitalize()

    return word().lower() if is_keyword(card) else f"{word()} {word()}"


def _vary(card: Json, pointer: str, allowed: range, random: Random) -> None:
    printed = resolve_pointer(card, pointer)
    # The printed number is never drawn, or an engine that knew it could be lucky.
    set_pointer(card, pointer, random.choice([number for number in allowed if number != printed]))
