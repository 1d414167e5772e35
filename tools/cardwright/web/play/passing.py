"""When to pass for the person, so that they are asked only what is worth asking."""

from collections.abc import Iterable, Sequence

from cardwright.course.definition import GameDefinition
from cardwright.play.views import View, game_shown, is_pending
from cardwright.support.json_values import Json


def pass_for(legal: Sequence[Json], view: View, is_waiting: bool) -> Json | None:
    """The pass, if it is all that they can do, or if they are waiting and may go on waiting."""
    found = next((each for each in legal if each["action"] == "pass"), None)
    if found is None or len(legal) == 1:
        return found
    step = dict(view).get("step", "main")
    is_own_main = (step, view["current"]) == ("main", found["player"])
    declares = step in game_shown(view).whole_games.declaration_steps
    must_decide = declares or (is_own_main and not is_pending(view))
    return found if is_waiting and not must_decide else None


def ends_a_wait(events: Iterable[Json], game: GameDefinition) -> bool:
    return any(event["event"] in game.whole_games.worth_a_response for event in events)


def is_uneventful(move: Json, game: GameDefinition) -> bool:
    """A pass that moved the game on, and did nothing else."""
    is_pass = move["action"] is not None and move["action"]["action"] == "pass"
    return is_pass and all(
        event["event"] in game.whole_games.uneventful for event in move["events"]
    )
