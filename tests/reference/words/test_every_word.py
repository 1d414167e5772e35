"""`validate` refuses a word exactly where the reference does nothing with it.

The reference is the judge, in both directions. Each exception has its reason, and must be needed.
"""

import re

import pytest

from cardwright.analysis.unseen.validity import passes_lint

from .heist import Heist
from .probes import Prober
from .stack import Stack
from .tavern import Tavern

_ON_A_WEAPON = r"(it of )?((hand|deck|graveyard) )?weapon|self in weapon|subject of equipped"
# Each is from the reason to a pattern for the probes' names.
REFUSED_THOUGH_IT_SHOWS = {
    Tavern: {
        "Durability is kept as Health, so these would change a number that they do not name.": (
            rf"(effect.(gain|set)Health.to|value.(maxH|h)ealthOf|aura.health) at ({_ON_A_WEAPON})"
            r"|(effect.gainDurability.to|value.durabilityOf) at .*"
        ),
        "The keyword is shown, but no rule asks whether such a card has it.": (
            r"(effect.(freeze|gainKeyword|loseKeyword).to|aura.keywords) at "
            rf"({_ON_A_WEAPON}|(it of )?(power|hand spell|hand secret))"
        ),
        "The bench's keywords are Taunt and Charge, which a hero shows and cannot use.": (
            r"(effect.(gain|lose)Keyword.to|aura.keywords) at (hero|subject of turnEnded)"
        ),
        "The price of a card in play is shown, but nobody pays it.": (
            r"aura.cost at (minion|own minion|weapon|self)"
        ),
        "Hero Powers never move.": r"effect.discard.cards at (power|subject of afterUse)",
        "The card is yours already, and only shifts in its deck.": (
            r"effect.takeControl.of at self in deck"
        ),
        "It is logged, but by then the blows have been traded.": (
            r"effect.redirect.to at subject of (damaged|turnEnded)"
        ),
        "The bench gives a hero a Deathrattle, which no valid card does.": (
            r"effect.setOff.to at subject of turnEnded"
        ),
    },
    Stack: {},
    Heist: {
        "It is shown on a card that is no unit or leader, and ends when the card is played.": (
            r"aura.(keywords|power) at (gear|hand .*)"
        ),
    },
}
VALID_THOUGH_IDLE_HERE = {
    Tavern: {
        "It needs a card that has used up a limit, and these have not.": (
            r"effect.reactivate.to at ((it of )?secrets|subject of .*|self in .*)"
        ),
        "It needs a character that was played with a target.": (
            r"effect.redirect.to at subject of played"
        ),
        "It needs a card that has a target, or an attack under way.": (
            r"filter.(aimedAt|attacking) in (weapon|secrets|power|graveyard|pattern.(summoned|died"
            r"|healed|afterPlay|revealed|arriving|discarded|equipped|afterUse|armorGained))"
        ),
        "It needs a subject that is hurt, or unhurt, at just that moment.": (
            r"filter.(damaged|dying).(true|false) in pattern.(summoned|played|afterPlay|arriving"
            r"|discarded|equipped|strikes|armorGained|turnEnded|turnStarted)"
        ),
        "It needs a hero or a weapon that has been given a keyword.": (
            r"filter.has in pattern.(turnEnded|turnStarted|armorGained|equipped)"
        ),
        "It needs an ability on another minion than the bench's.": (
            r"filter.(named|printedWith.modes|same|self|tribe) in pattern.afterUse"
        ),
    },
    Stack: {
        "It needs a card that has left the board by the time that the trigger resolves.": (
            r"effect.permit.to at (subject of .*|self in (creature|relic))"
            r"|filter.self in (graveyard|exile)"
        ),
        "It needs an attacker that has been blinked meanwhile.": (
            r"effect.tap.to at subject of attacks"
        ),
        "The bench places its card, which so never enters.": r"filter.self in pattern.entered",
    },
    Heist: {
        "It needs a card that an earlier trigger has readied.": (
            r"effect.spend.to at subject of .*"
        ),
        "It needs a card that is spent, or ready, where the bench's is not.": (
            r"effect.(ready.to at (chosen|self in unit)|spend.to at self in leader)"
        ),
        "It needs another thief, blocker or leader than the bench's.": (
            r"filter.(attacking|spent|equipped|highestFace|self|side|type|zone)\S* in "
            r"(leaders|pattern.(steals|stolen|blocks|deployed))"
        ),
        "The bench places its card, which so is never played.": (
            r"filter.self in pattern.(entered|played)"
        ),
    },
}


def unexplained(names, exceptions):
    """The names that no exception covers, and the reasons of those that cover none."""
    covered = {why: [n for n in names if re.fullmatch(it, n)] for why, it in exceptions.items()}
    left = [name for name in names if not any(name in each for each in covered.values())]
    return left + [why for why, each in covered.items() if not each]


@pytest.mark.parametrize("game", [Tavern, Stack, Heist])
def test_a_word_is_refused_exactly_where_it_does_nothing(harness, game):
    sorts = (Prober.aimed_words, Prober.auras, Prober.searches, Prober.patterns)
    probes = [probe for sort in sorts for probe in sort(Prober(game(harness)))]
    library = [game.marker | card for card in game.cards]
    verdicts = {(is_valid, acts): [] for is_valid in (True, False) for acts in (True, False)}
    for name, card, acts in probes:
        verdicts[passes_lint(game.marker | card, game.level, library), acts].append(name)
    assert unexplained(verdicts[True, False], VALID_THOUGH_IDLE_HERE[game]) == []
    assert unexplained(verdicts[False, True], REFUSED_THOUGH_IT_SHOWS[game]) == []
    assert min(len(verdicts[True, True]), len(verdicts[False, False])) > len(probes) / 4
