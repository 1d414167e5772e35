"""A drop needs its module and nothing else, is new, and is not given away."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cardwright.authoring.exercise import check_wrong_versions
from cardwright.authoring.files import read_text, shown
from cardwright.authoring.mentions import cards_named, names_card, stage_test_files
from cardwright.authoring.module_engines import Bench, failures
from cardwright.authoring.twin import check_twins
from cardwright.checking.run import run_tests
from cardwright.course.catalog import handed_out_cards
from cardwright.course.file_kinds import is_keyword
from cardwright.course.layout import COURSE, ROOT, TEMPLATE
from cardwright.course.levels import level_of
from cardwright.course.modules import Module, all_modules, modules_through
from cardwright.course.schema import words_in
from cardwright.course.workshops import workshops_through

Card = Mapping[str, Any]

# Until there are effects, every card is a plain minion.
FIRST_MODULE_WITH_NEW_COMBINATIONS = 4
# These do nothing in a game, so they cannot make a combination new.
_DESCRIPTIVE = {"card.class", "card.flavor", "card.game"}


def check_drop(bench: Bench) -> Iterator[str]:
    module, answer = bench.module, bench.answer
    if module.drop.card not in (card["name"] for card in answer):
        yield f"No file of the drop's `answer` is {module.drop.card}."
        return
    so_far = level_of(module.number).modules
    cards = list(handed_out_cards(level_of(module.number)).values())
    tests = [file for each in so_far for file in stage_test_files(each)]
    yield from check_words_are_tested(answer, cards, tests)
    if module.number >= FIRST_MODULE_WITH_NEW_COMBINATIONS:
        yield from check_combination_is_new(module.drop.card, answer, cards)
    yield from check_no_test_needs_it(answer, _other_tests(module))
    yield from check_not_given_away(answer, _handed_out_files(module))
    yield from check_drop_test(bench)
    yield from check_twins(bench)
    if module.drop.own_tests:
        yield from check_wrong_versions(bench)


def check_drop_test(bench: Bench) -> Iterator[str]:
    number = bench.module.number
    with_answer = [result for result in bench.results if result.stage is None]
    if not with_answer:
        yield "The drop has no test."
        return
    if failed := failures(with_answer):
        yield f"The drop fails on stage {number:02d} with its answer:{failed}"
    if not failures(run_tests(bench.engine, [], drop=number)):
        yield "The drop's test passes without the card."
    on_previous = [r for r in bench.previous_results if r.stage is None and r.ran]
    if not bench.module.exercise and not failures(on_previous):
        yield (
            f"The drop already passes on stage {number - 1:02d}. "
            f"Its test must use something that module {number:02d} adds."
        )


def check_words_are_tested(
    answer: Sequence[Card], handed_out: Sequence[Card], tests: Sequence[Path]
) -> Iterator[str]:
    tested = cards_named(tests, (card["name"] for card in handed_out))
    known = {word for card in handed_out if card["name"] in tested for word in words_in(card)}
    for card in answer:
        for word in sorted(words_in(card) - known):
            yield (
                f"{card['name']} uses the word {word}, which is on no handed-out card "
                "that a test or scenario names."
            )


def check_combination_is_new(
    name: str, answer: Sequence[Card], handed_out: Sequence[Card]
) -> Iterator[str]:
    # Where a drop adds a keyword, the definition is what is new. Its card need only name it.
    keywords = list(filter(is_keyword, answer))
    for new in keywords or [card for card in answer if card["name"] == name]:
        words = words_in(new) - _DESCRIPTIVE
        for card in handed_out:
            if words <= words_in(card):
                yield f"{card['name']} is handed out, and already has every word of {new['name']}."


def check_no_test_needs_it(answer: Sequence[Card], tests: Sequence[Path]) -> Iterator[str]:
    for card in answer:
        for file in tests:
            if names_card(file, card["name"]):
                yield f"{shown(file)} names {card['name']}, which a learner may never have added."


def check_not_given_away(answer: Sequence[Card], files: Sequence[Path]) -> Iterator[str]:
    """The answer is given away by its name beside all its other keys, or by all its abilities."""
    for file in files:
        text = _squeezed(read_text(file))
        for card in answer:
            pairs = [_squeezed(json.dumps({k: v})).strip("{}") for k, v in _rules_of(card).items()]
            abilities = [
                _squeezed(json.dumps(value)).strip("[]")
                for value in card.values()
                if isinstance(value, dict | list) and "{" in json.dumps(value)
            ]
            # A test may well compare a plain minion's listing, which looks just like its file.
            is_whole = file.suffix != ".py" and _all_together(pairs, text)
            is_main = card is answer[0] and not card.get("token")
            if is_whole or (is_main and abilities and _all_together(abilities, text)):
                yield f"{shown(file)} is handed out, and holds the answer for {card['name']}."


def _rules_of(card: Card) -> dict[str, Any]:
    return {key: value for key, value in card.items() if f"card.{key}" not in _DESCRIPTIVE}


def _squeezed(text: str) -> str:
    return re.sub(r",(?=[\]}])", "", re.sub(r"\s+", "", text)).lower()


def _all_together(parts: Sequence[str], text: str) -> bool:
    """Whether every part is within about a card's length of the first."""
    reach = 2 * sum(map(len, parts))
    return any(
        all(part in text[max(0, found.start() - reach) : found.end() + reach] for part in parts)
        for found in re.finditer(re.escape(parts[0]), text)
    )


def _other_tests(module: Module) -> list[Path]:
    return [
        file
        for each in all_modules()
        for file in (*stage_test_files(each), *(each.drop.test_files if each != module else ()))
    ]


def _handed_out_files(module: Module) -> list[Path]:
    """All that a learner has been given by the time the drop opens, and every course card."""
    driver_guide = ROOT / "docs" / "reference" / "driver.md"
    files = [*COURSE.glob("*.md"), *COURSE.glob("cards/**/*.json"), driver_guide]
    files += [*TEMPLATE.rglob("*.md"), *TEMPLATE.rglob("*.json")]
    for each in modules_through(module.number):
        files += [each.lesson, each.drop.folder / "README.md"]
        files += [*stage_test_files(each), *each.drop.test_files]
    offered = (f for each in workshops_through(module.number) for f in each.handed_out.values())
    files += [file for file in offered if file.suffix in (".md", ".json")]
    return sorted(file for file in files if file.is_file())
