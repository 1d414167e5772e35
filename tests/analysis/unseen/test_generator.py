"""The generator of unseen cards. `verify-course` tries every cell; these try how it works."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from cardwright.analysis.unseen.batches import make_batch, orders_for_cells
from cardwright.analysis.unseen.cases import Case, ReferenceGame, Unsettled, load
from cardwright.analysis.unseen.cells import (
    Cell,
    cells_of,
    describe_cell,
    every_cell_of,
    fits_pattern,
)
from cardwright.analysis.unseen.directed import Search
from cardwright.analysis.unseen.grammar import Grammar, grammar_of
from cardwright.analysis.unseen.guide import guide_of
from cardwright.analysis.unseen.language import frame_keys_of, language_at
from cardwright.analysis.unseen.random_games import random_games
from cardwright.analysis.unseen.supply import Supply
from cardwright.analysis.unseen.validity import problems_in
from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import FULL_SET, level_of, level_reached
from cardwright.course.modules import modules_of
from cardwright.course.registry import course_games
from cardwright.course.rulebook import rules
from cardwright.engines.direct_reference import shared_reference
from cardwright.play.transcripts import OPTIONAL_CALLS, follow

each_game = pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)


def cases_for(cell, seed=0):
    language, chance = language_at(level_of(cell.module)), Random(seed)
    return Search(language, Supply(language, chance), chance).cases_for(cell)


@pytest.fixture
def with_the_full_sets_words(monkeypatch):
    """The generator keeps to the modules' words, so those of the full set are as good as new."""
    caches = (grammar_of, language_at, frame_keys_of)
    monkeypatch.setattr(f"{Grammar.__module__}.Grammar", lambda _: Grammar(level_of(FULL_SET)))
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


def all_cells(game):
    return [cell for module in modules_of(game) for cell in every_cell_of(module.number)]


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("filter.tribe in selector.random", 5),
        ("character.it in selector.adjacent", 10),
        ("filter.side.enemy in pattern.turnStarted", 12),
        ("effect.summon.count in card.deathrattle", 7),
        # Its words are accepted from modules 07 and 14, and work only later.
        ("keyword.taunt in card.keywords", 12),
        ("lasts.until.endOfTurn in effect.gainAttack.lasts", 16),
        # A search can find a spell only once it can name a zone.
        ("filter.type.spell in selector.each", 15),
        ("rebuild, module 09", 9),
        ("save, module 09", 21),
        ("selector.target in effect.counter.to", 23),
        ("filter.highestFace.true in value.count", 24),
    ],
)
def test_a_cell_belongs_to_the_first_module_in_which_it_can_matter(name, module):
    assert name in [cell.name for cell in cells_of(module)]


@pytest.mark.parametrize(
    ("word", "place"),
    [
        ("effect.loseCrystals", "card.deathrattle"),
        ("effect.setCurrentHealth", "trigger.effects"),
        ("selector.oldestFirst", "effect.damage.to"),
        ("filter.attackAtLeast", "selector.each"),
        ("value.maxHealthOf", "effect.gainArmor.amount"),
    ],
)
@pytest.mark.usefixtures("with_the_full_sets_words")
def test_a_word_that_nothing_but_the_schema_mentions_gets_a_case_that_matters(word, place):
    game = level_of(FULL_SET).game
    assert word not in guide_of(game).words
    found = cases_for(Cell(FULL_SET, word, place))
    uses = grammar_of(game).uses(found.games[0].case.cards[0])
    assert found.matters
    assert (word, place) in [(use.term.name, use.place and use.place.name) for use in uses]


def test_a_word_that_can_do_nothing_where_it_stands_is_not_said_to_matter():
    assert not cases_for(Cell(12, "filter.other", "pattern.turnEnded")).matters


def test_a_seed_changes_the_cards_and_not_the_cells():
    one, other = (make_batch(orders_for_cells(seed, 5)[0]).trials for seed in (1, 2))
    assert {trial.cell for trial in one} == {trial.cell for trial in other}
    assert not {trial.digest for trial in one} & {trial.digest for trial in other}


def test_one_seed_gives_the_same_cases_in_every_process():
    program = (
        "from cardwright.analysis.unseen.batches import *\n"
        "orders = [orders_for_cells(7, 19)[0], *orders_for_games(7, [20, 23, 24], 30)]\n"
        "print([trial.digest for order in orders for trial in make_batch(order).trials])"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second
    assert first.count(b",") > 60


@pytest.mark.parametrize("module", [6, 12, 16, 20, 23, 24])
def test_the_cards_of_random_games_are_valid_and_the_reference_plays_them(module):
    crashes, language = [], language_at(level_of(module))
    for seed in range(2):
        for game in islice(random_games(language, Random(seed), crashes), 2):
            assert problems_in(game.case.cards, game.case) == []
    assert crashes == []


@pytest.mark.parametrize("module", [1, 12, 20, 23, 24])
def test_the_answer_is_the_same_whether_it_is_recorded_or_played_again(module):
    for game in islice(random_games(language_at(level_of(module)), Random(0), []), 3):
        case = replace(game.as_case(), calls=())
        script, snapshots = ReferenceGame.of(case).answer()
        again = follow(shared_reference(), load(case.level, case.cards), script)
        assert list(again) == snapshots


def test_random_games_vary_where_a_minion_is_played_and_try_illegal_moves():
    games = list(islice(random_games(language_at(level_of(12)), Random(0), []), 20))
    assert len({action.get("position") for game in games for action in game.actions}) > 4
    assert any(code for game in games for code in game.refusals)


def test_a_case_whose_numbers_run_away_is_not_used():
    def doubled(times):
        effects = [{"multiplyAttack": {"to": {"each": {"type": "minion"}}, "amount": 2}}] * times
        spell = {"name": "S", "type": "spell", "cost": 0, "effects": effects}
        cards = [spell, {"name": "M", "type": "minion", "cost": 0, "attack": 1, "health": 5}]
        p0 = {"hand": [{"card": "S", "as": "s"}], "board": [{"card": "M", "as": "m"}], "deck": []}
        setup, moves = {"p0": p0, "p1": {"deck": []}}, [{"action": "play", "card": "s"}]
        return ReferenceGame.of(Case(level_of(8), cards, setup, 0, moves))

    assert doubled(10).views[-1]["players"][0]["board"][0]["attack"] == 1024
    with pytest.raises(Unsettled, match="huge"):
        doubled(32)


def test_a_long_chain_of_choices_is_not_saved_after_each_answer():
    def answered(times, calls):
        hit = {"damage": {"to": {"each": {"type": "minion"}}, "amount": 1}}
        asking = {"on": {"damaged": {}}, "effects": [{"may": {"effects": [hit]}}]}
        minion = {"name": "M", "type": "minion", "cost": 0, "attack": 1, "health": 30}
        cards = [minion | {"triggers": [asking] * 3}, {"name": "S", "type": "spell", "cost": 0}]
        cards[1]["effects"] = [hit]
        p0 = {"hand": [{"card": "S", "as": "s"}], "board": [{"card": "M", "as": "m"}], "deck": []}
        moves = [{"action": "play", "card": "s"}, *[{"action": "choose", "cards": ["m"]}] * times]
        setup = {"p0": p0, "p1": {"deck": []}}
        return ReferenceGame.of(Case(level_of(21), cards, setup, 0, moves, calls))

    assert answered(2, ("save",)).views[-1]["choice"]
    assert answered(25, ()).views[-1]["choice"]
    with pytest.raises(Unsettled, match="too large"):
        answered(25, ("save",))


def test_a_case_that_needs_a_later_module_is_not_used():
    spell = {"name": "S", "type": "spell", "cost": 0}
    spell["effects"] = [{"damage": {"to": {"each": {"type": "minion"}}, "amount": 5}}]
    cards = [spell, {"name": "M", "type": "minion", "cost": 0, "attack": 1, "health": 5}]
    p0 = {"hand": [{"card": "S", "as": "s"}], "board": [{"card": "M", "as": "m"}], "deck": []}
    setup, moves = {"p0": p0, "p1": {"deck": []}}, [{"action": "play", "card": "s"}]
    assert (
        ReferenceGame.of(Case(level_of(7), cards, setup, 0, moves)).events()[-1]["event"] == "Died"
    )
    with pytest.raises(Unsettled):
        ReferenceGame.of(Case(level_of(6), cards, setup, 0, moves))


@each_game
def test_a_guide_names_only_words_and_rules_that_exist(game):
    guide, grammar = guide_of(game), grammar_of(game)
    known = {*grammar.terms, *grammar.definitions, *OPTIONAL_CALLS}
    known |= {f"action.{kind}" for kind in game.actions}
    named = [part for name in guide.words for part in name.split(" in ")]
    named += [slot for hints in guide.words.values() for slot in (*hints.inside, *hints.stands_for)]
    named += [name for each in guide.circumstances.values() for name in (*each.inside, *each.also)]
    symptoms = ("event.", "after.", "order", "legal_actions")
    assert {name for name in named if not name.startswith(symptoms)} - known == set()
    tables = [*guide.words.values(), *guide.circumstances.values()]
    assert {rule for each in tables for rule in each.rules} - rules().keys() == set()
    cues = [cue for each in tables for line in (*each.first, *each.then) for cue in line.split()]
    assert {cue.strip("^+") for cue in cues} <= {
        *guide.props,
        *game.actions,
        "card",
        "end_turn",
        "wrong",
    }
    assert {hints.helped_by for hints in guide.words.values()} <= {"", *guide.circumstances}


@each_game
def test_every_circumstance_and_every_excuse_is_of_use(game):
    guide, cells = guide_of(game), all_cells(game)
    assert {cell.circumstance for cell in cells if not cell.excuse} == {"", *guide.circumstances}
    names = [cell.name for cell in cells]
    patterns = [pattern for excuse in guide.excuses for pattern in excuse.cells]
    assert [each for each in patterns if not any(fits_pattern(n, [each]) for n in names)] == []


@each_game
def test_what_only_an_optional_stage_teaches_is_never_asked_for(game):
    level, grammar = level_reached(game, 24), grammar_of(game)

    def words_in(files):
        return {use.term.name for card in read_course_cards(files) for use in grammar.uses(card)}

    optional = guide_of(game).optional
    assert set(optional) <= words_in(level.optional_card_files) - words_in(level.card_files)
    asked = [cell.word for cell in all_cells(game) if not cell.excuse]
    assert not any(word.startswith(optional) for word in asked)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (Cell(5, "filter.tribe", "selector.random"), "the filter `tribe` in `random`"),
        (Cell(10, "value.count", "effect.heal.amount"), "the value `count` in `heal.amount`"),
        (
            Cell(4, "effect.draw", circumstance="crowded"),
            "the effect `draw`, with full boards and hands",
        ),
    ],
)
def test_a_cell_is_described_in_the_cards_own_words(cell, said):
    assert describe_cell(cell) == said
