"""cardwright as a library. Import these names from `cardwright` itself."""

from cardwright.api.actions import Action as Action
from cardwright.api.actions import LegalActions as LegalActions
from cardwright.api.engine import Engine as Engine
from cardwright.api.errors import AmbiguousActionError as AmbiguousActionError
from cardwright.api.errors import EngineFaultError as EngineFaultError
from cardwright.api.errors import IllegalActionError as IllegalActionError
from cardwright.api.errors import MalformedActionError as MalformedActionError
from cardwright.api.game import Game as Game
from cardwright.api.game import Outcome as Outcome
from cardwright.support.errors import CardwrightError as CardwrightError
