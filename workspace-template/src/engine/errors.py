"""The errors that the harness contract names."""


class EngineError(Exception):
    """For example, `EngineError("UnknownCard", f"There is no card named {name!r}.")`.

    Tests check the code and never the message, so write the message for yourself.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code = code
        self.message = message
