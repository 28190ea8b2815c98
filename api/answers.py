"""Answering with JSON that is already written."""

from collections.abc import Iterator
from itertools import chain

from flask import Response

from api.bodies import JSON


def json_answer(pieces: Iterator[str]) -> Response:
    """One piece goes out whole and with its length; more are streamed."""
    first, second = next(pieces), next(pieces, None)
    return Response(first if second is None else chain([first, second], pieces), content_type=JSON)
