"""What verify-course must know once the course has more than one game."""

from dataclasses import replace

from cardwright.authoring.cards import check_cards, check_names_are_unique, check_no_card_is_named
from cardwright.authoring.contents import content_of
from cardwright.authoring.contract import check_contract
from cardwright.authoring.module_engines import Bench
from cardwright.authoring.stage import check_nothing_later
from cardwright.course.catalog import catalog
from cardwright.course.lesson_directives import Directive
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files, find_module
from cardwright.course.registry import find_game

HEIST = find_game("heist")


def generated(number, tmp_path, kind, *arguments):
    return content_of(
        Directive(kind, arguments, {}, 1, 2, ""), Bench(find_module(number), tmp_path)
    )


def test_a_later_games_event_may_be_private_to_the_tavern_but_not_to_the_kernel(finds):
    text = "class Fizzled: ..."
    assert list(check_nothing_later(22, {"engine/tavern/x.py": text})) == []
    finds(check_nothing_later(22, {"engine/kernel/x.py": text}), "module 23 adds it")


def test_a_game_must_declare_what_an_earlier_game_also_has(finds):
    module = find_module(23)
    refusals = [name for name in module.contract["refusals"] if name != "GameOver"]
    contract = {**module.contract, "refusals": refusals}
    finds(check_contract(replace(module, contract=contract)), "refusals lacks GameOver")


def test_a_module_may_hand_out_only_its_own_games_cards(finds):
    module = find_module(24)
    stage = replace(module.stages[0], card_files=card_files(23)[:1])
    finds(check_cards(replace(module, stages=(stage,))), "a card of the heist game")


def test_no_engine_file_names_a_card_of_any_game(finds):
    finds(check_no_card_is_named({"x.py": "HIRED_HAND = 1"}), "names Hired Hand")


def test_two_games_may_not_share_a_name(tmp_path, finds):
    (copy := tmp_path / "copy.json").write_bytes(card_files(23)[0].read_bytes())
    finds(check_names_are_unique([card_files(23)[0], copy]), "copy.json has the name of")


def test_namesakes_in_a_log_are_numbered_in_the_order_made(tmp_path):
    log = generated(19, tmp_path, "log", "two-jugglers-one-knife")
    assert "into=Knife Juggler #2" in log
    assert "source=Knife Juggler #1" in log


def test_a_catalog_has_only_its_own_games_words():
    assert "### `activated`" in catalog(level_of(24))
    assert "### `battlecry`" not in catalog(level_of(24))


def test_a_lesson_shows_a_card_by_either_path(tmp_path):
    shown = generated(23, tmp_path, "card", "straw-double")
    assert "Straw Double" in shown
    assert generated(24, tmp_path, "card", "stack/straw-double") == shown


def test_the_lines_of_each_game_add_up_and_begin_with_its_module(tmp_path):
    lines = generated(24, tmp_path, "lines").split("\n")[2:]
    rows = {row[0]: row[1:] for row in ([c.strip() for c in x.split("|")[1:-1]] for x in lines)}
    counts = {
        name: [int(cell.partition(" ")[0].replace(",", "") or 0) for cell in cells]
        for name, cells in rows.items()
    }
    assert [bool(count) for count in counts["the stack game"]] == [False, True, True]
    assert [bool(count) for count in counts["the heist game"]] == [False, False, True]
    total = counts.pop("in all")
    assert [sum(column) for column in zip(*counts.values(), strict=True)] == total
    assert f"(+{total[2] - total[1]:,})" in rows["in all"][2]
