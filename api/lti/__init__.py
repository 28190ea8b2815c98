"""The LTI 1.3 tool: a learning platform signs its teachers in to the workbench, each to one course."""

from flask import Flask

from api.lti.routes import blueprint


def register(app: Flask) -> None:
    app.register_blueprint(blueprint)
