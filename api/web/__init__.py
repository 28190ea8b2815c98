"""The teacher's workbench: one page whose scripts call the API's own routes."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask


def register(app: "Flask") -> None:
    # Imported here so that `lesbar link` and `lesbar serve` can use `sessions` without the routes.
    from api.auth import accept_tokens
    from api.web import pages, reports
    from api.web.sessions import TOKEN_PREFIX, scope_of_session

    accept_tokens(app, TOKEN_PREFIX, scope_of_session)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(reports.blueprint)
