"""A set that the card language was not designed around plays on the reference as added cards."""

import json
from pathlib import Path

NEXT_SET = Path(__file__).parent / "next_set"


def test_the_next_set_is_valid_and_plays_with_no_engine_code(cli):
    checked = cli("validate", NEXT_SET, expect=0).output
    assert "Blackrock Mountain: A collectible set of 31 cards." in checked
    options = ("--reference", "--cards", NEXT_SET / "cards", "--seeds", 1, "--json")
    played = json.loads(cli("scenario", NEXT_SET / "scenarios", *options, expect=0).stdout)
    assert [each["status"] for each in played["results"]] == ["passed"] * 54
