"""Putting a design into a random position, and playing the moves that should make it matter."""

from collections.abc import Iterable, Sequence
from random import Random

from cardwright.analysis.unseen.cases import Case, ReferenceGame
from cardwright.analysis.unseen.designs import Design
from cardwright.analysis.unseen.director import ANY, END_TURN, RESPONSE, Director
from cardwright.analysis.unseen.language import Language
from cardwright.analysis.unseen.positions import Placed, random_setup
from cardwright.analysis.unseen.supply import Supply

_LABEL = "card"
# Before a prop's name: it is for the player whose turn it is not.
_RIVALS = "^"
_MOST_CUES = 8


def play_scene(
    language: Language, supply: Supply, design: Design, chance: Random, ad_libs: int
) -> ReferenceGame:
    """It ends with up to `ad_libs` random moves. Raises Unsettled."""
    frame, circumstance = language.frames[design.frame], design.circumstance
    holder = int(
        chance.random() < (frame.rivals if circumstance.rivals is None else circumstance.rivals)
    )
    placed, use = [], []
    if circumstance.starts or not design.bringer:
        zones = circumstance.starts or _starts(language, design)
        placed.append(Placed(holder, chance.choice(zones), design.carrier, _LABEL))
        use = [_LABEL] if language.guide.zones[placed[0].zone].waits and not frame.is_held else []
    if design.bringer:
        placed.append(Placed(holder, "hand", design.bringer, "bringer"))
        use = ["bringer"]
    for at, name in enumerate(design.companions):
        zone = placed[0].zone if name == design.carrier else _home(language, supply, name)
        player = holder ^ (chance.random() < circumstance.opposed)
        placed.append(Placed(player, zone, name, f"beside-{at}"))
    hints = [language.guide.hints(f"action.{design.action}"), *design.hints]
    cues = [
        *([END_TURN] if holder and (use or design.action) else []),
        *_one_of_each(language, [circumstance.first, *(each.first for each in hints)], chance),
        *use,
        *_one_of_each(language, [circumstance.then, frame.then], chance),
        *[design.action] * (3 if design.action else 0),
        *_one_of_each(language, [each.then for each in hints], chance)[:_MOST_CUES],
        *[ANY] * chance.randint(0, ad_libs),
    ]
    cues = _with_props(language, supply, cues, placed)
    for player in (0, 1):
        held = {name: f"held-{player}-{name}" for name in circumstance.in_hands}
        held |= dict.fromkeys(circumstance.responses, f"{RESPONSE}{player}")
        placed += [Placed(player, "hand", supply.prop(name), label) for name, label in held.items()]
    setup = random_setup(language, supply, chance, placed, circumstance.spans)
    cards = supply.mentioned_in([design.cards[0]["name"], setup])
    game = ReferenceGame(
        Case(language.level, cards, setup, chance.getrandbits(32), (), circumstance.calls)
    )
    Director(game, chance, design.carrier).follow(cues)
    game.require_settled()
    return game


def _starts(language: Language, design: Design) -> Sequence[str]:
    usual = language.frames[design.frame].starts
    asked = next((each.starts for each in design.hints if each.starts), ())
    return [zone for zone in asked if zone in usual] or usual


def _home(language: Language, supply: Supply, name: str) -> str:
    """Where a prop's text works."""
    zones = language.frames[language.frame_of(supply.cards[name])].starts
    return next(zone for zone in zones if not language.guide.zones[zone].waits)


def _one_of_each(language: Language, choices: Iterable[Sequence[str]], chance: Random) -> list[str]:
    cues = []
    for choice in dict.fromkeys(choices):
        if usable := [*filter(language.has_props, choice)]:
            cues += chance.choice(usable).split()
    return cues


def _bare(cue: str) -> str:
    return cue.strip(f"{_RIVALS}+")


def _with_props(
    language: Language, supply: Supply, cues: Sequence[str], placed: list[Placed]
) -> list[str]:
    """Gives each prop to the player who will need it, and has its cue go by its label."""
    current, labelled = 0, []
    for at, cue in enumerate(cues):
        current ^= cue == END_TURN
        player = current ^ cue.startswith(_RIVALS)
        held = sum((each.player, each.zone) == (player, "hand") for each in placed)
        if _bare(cue) in language.guide.props and held < language.guide.zones["hand"].most:
            placed.append(Placed(player, "hand", supply.prop(_bare(cue)), f"prop-{at}"))
            cue = f"prop-{at}" + "+" * cue.endswith("+")
        labelled.append(cue)
    return labelled
