"""Random games among several generated cards at once. They find what needs a history."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from cardwright.analysis.unseen.cases import Case, ReferenceCrash, ReferenceGame, Unsettled
from cardwright.analysis.unseen.director import ANY, WRONG, Director
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.positions import random_setup
from cardwright.analysis.unseen.routes import Unfit
from cardwright.analysis.unseen.supply import FEATURED, KEYWORD, Supply
from cardwright.analysis.unseen.validity import passes_lint
from cardwright.analysis.unseen.writer import CardWriter
from cardwright.course.card_sets import keys_beyond_the_frame
from cardwright.play.transcripts import OPTIONAL_CALLS
from cardwright.support.json_values import Json, strings_in

_CARDS, _PROPS = 26, 10
_DARING = (0.35, 0.55, 0.75)
_CUES = 14
_WRONG_MOVES, _WITH_A_CALL = 0.08, 0.25
_SPANS = {"hand": (4, 7), "deck": (4, 7), "secrets": (0, 1)}
_MOST_DRAFTS = 50


def random_games(language: Language, chance: Random, crashes: list[str]) -> Iterator[ReferenceGame]:
    """Without end, and all among one set of cards. It notes any `crashes` of the reference's."""
    supply = Supply(language, chance)
    for names in supply.extras.values():
        del names[len(names) // 2 + 1 :]
    props = [name for name, card in language.guide.props.items() if _stands_alone(card)]
    props = [*filter(language.has_props, props)]
    for name in chance.sample(props, min(len(props), _PROPS)):
        supply.add_extra(supply.cards[supply.prop(name)])
    for _ in range(_CARDS):
        add_wild_card(language, supply, chance)
    calls = [call for call in OPTIONAL_CALLS if call in language.level.contract.calls]
    while True:
        setup = random_setup(language, supply, chance, spans=_SPANS)
        tried = (chance.choice(calls),) if chance.random() < _WITH_A_CALL else ()
        case = Case(
            language.level, supply.mentioned_in(setup), setup, chance.getrandbits(32), (), tried
        )
        with suppress(Unsettled):
            yield played_at_random(case, chance, crashes)


def add_wild_card(language: Language, supply: Supply, chance: Random) -> Json:
    """A card with any words, which later positions and cards then use as they do the extras."""
    frames = language.frames
    [name] = chance.choices(list(frames), [frame.weight for frame in frames.values()])
    card: Json = {}
    for _ in range(_MOST_DRAFTS):
        with suppress(Unfit):
            card = CardWriter(language, supply, chance, chance.choice(_DARING)).card(name)
            if keys_beyond_the_frame(card | language.level.game.marker):
                break
    if not card:
        return add_wild_card(language, supply, chance)
    card = supply.add(card)
    if not passes_lint(card, language.level, supply.cards.values()):
        supply.forget([card])
        return add_wild_card(language, supply, chance)
    if carrier := frames[name].carrier:
        supply.add_extra(supply.add(supply.filled(carrier, card["name"])))
    if card["type"] != KEYWORD:
        supply.add_extra(card)
    return card


def _stands_alone(prop: Json) -> bool:
    return prop["type"] != KEYWORD and FEATURED not in strings_in(prop)


def played_at_random(case: Case, chance: Random, crashes: list[str]) -> ReferenceGame:
    """As many of its moves as the rulebook settles."""
    game = ReferenceGame(case)
    try:
        cues = (WRONG if chance.random() < _WRONG_MOVES else ANY for _ in range(_CUES))
        Director(game, chance).follow(cues)
    except ReferenceCrash as crash:
        crashes.append(f"{crash}, with {case.cards}")
    except Unsettled:
        pass
    else:
        with suppress(Unsettled):
            game.require_settled()
            return game
    moves = game.as_case().moves
    while True:
        try:
            return ReferenceGame.of(replace(case, moves=moves))
        except Unsettled:
            if not moves:
                raise
            moves = moves[: len(moves) // 2]
