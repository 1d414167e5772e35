"""The course's games, a folder each. `course/registry.py` finds them.

A folder's `game.toml` is all that a game needs. These files, if it has them, replace a default:

    driver.py      DRIVER    what a test plays it with
    scenarios.py   DIALECT   its set-up, steps and references in a scenario file
    positions.py   WRITER    writing a moment of a game as a scenario
    decks.py       DECKS     its deck files, its opening, and dealing at random
    bot.py         STRATEGY  how a bot judges a position
    lint.py        LINT      words that fit its schema, but would do nothing where they stand
    refusals.py    REASON    why a move was refused, where the table says more than the code
    page.js, page.css        its table in the viewer and in `play`
    face.css                 its cards in the book
"""
