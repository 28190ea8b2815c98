"""Errors that a person can act on."""


class InputError(Exception):
    """The submission cannot be analysed, and trying again will not help.

    The message names the cause and never quotes the submission, since it may be logged.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class SetupError(Exception):
    """Something that the operator must install or set is missing. The message names the fix."""
