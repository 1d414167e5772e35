"""The games that can be played."""

from cardwright.course.games import HEIST, STACK, TAVERN
from cardwright.web.play import heist, stack, tavern

HOUSES = {TAVERN: tavern.HOUSE, STACK: stack.HOUSE, HEIST: heist.HOUSE}
