"""Requests that the service declines."""


class Refusal(Exception):
    """It has an HTTP status and a stable code. The message names the cause and quotes no submission."""

    def __init__(self, status: int, code: str, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.retry_after = retry_after


def not_found(thing: str) -> Refusal:
    return Refusal(404, "not_found", f"There is no such {thing}.")
