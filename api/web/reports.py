"""The printable report of a text or a course."""

from flask import Blueprint

blueprint = Blueprint("web_reports", __name__)
