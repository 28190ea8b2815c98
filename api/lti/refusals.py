"""Why a login, launch or registration is turned away."""

from collections.abc import Sequence


class LtiRefusal(Exception):
    """`code` names a phrase in wording/. `framed_by` lets the platform's frame show it.

    `cause` is for the administrator, on the page and in the log. It holds no token or personal data.
    """

    def __init__(
        self, status: int, code: str, framed_by: Sequence[str] = (), *, cause: str = "", **values: str
    ) -> None:
        super().__init__(code)
        self.status = status
        self.code = code
        self.framed_by = framed_by
        self.cause = cause
        self.values = values
