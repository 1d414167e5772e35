"""The one exception that the engine raises on purpose."""


class EngineError(Exception):
    """A fault with a code from the harness contract, and a message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
