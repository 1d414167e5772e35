def resolve(game: Game) -> None:  # until module 06
    """Run steps until none is left, or the game is over."""
    while game.stack and game.state.winner is None:
        function, arguments = game.stack.pop()
        function(game, *arguments)
    game.stack.clear()
