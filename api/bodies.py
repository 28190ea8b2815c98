"""Reading a request's body, within its route's limit."""

import json
import os
from pathlib import PureWindowsPath
from typing import Any, TypeVar

from flask import request
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from api.problems import invalid
from shared.refusals import Refusal
from shared.storage.submissions import MAX_TITLE

JSON = "application/json"
MULTIPART = "multipart/form-data"
MEGABYTE = 2**20

Model = TypeVar("Model", bound=BaseModel)


def validated(model: type[Model], values: object) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise invalid(error) from None


def read_json(model: type[Model], max_bytes: int = MEGABYTE, too_large: Refusal | None = None) -> Model:
    too_large = too_large or Refusal(
        413, "request_too_large", f"The body is over {max_bytes // MEGABYTE} MB."
    )
    # One byte more, since a chunked body is cut off at the limit without an error.
    request.max_content_length = max_bytes + 1
    try:
        body = request.get_data(cache=False)
    except RequestEntityTooLarge:
        raise too_large from None
    if len(body) > max_bytes:
        raise too_large
    try:
        values = _parse(body)
    except (ValueError, RecursionError) as error:
        raise _unreadable(error) from None
    return validated(model, values)


def read_upload(model: type[Model], max_bytes: int, too_large: Refusal) -> tuple[Model, FileStorage]:
    """Werkzeug spools the file to a temporary one that has no name and goes with the request."""
    request.max_content_length = max_bytes + MEGABYTE
    try:
        form, files = request.form, request.files
    except RequestEntityTooLarge:
        raise too_large from None
    if "file" in form or len(files.getlist("file")) > 1:
        raise Refusal(422, "invalid_field", "file: Must be one uploaded file, with a file name.")
    # A form has no null and no boolean.
    values: dict[str, Any] = {
        name: value for name, value in form.items() if value or name not in model.model_fields
    }
    for flag in values.keys() & {"features", "draft", "replace", "visible"}:
        values[flag] = {"true": True, "1": True, "false": False, "0": False}.get(values[flag].lower(), "")
    fields = validated(model, values | files.to_dict())
    file = files["file"]
    if file.stream.seek(0, os.SEEK_END) > max_bytes:
        raise too_large
    file.stream.seek(0)
    return fields, file


def name_of(file: FileStorage) -> str | None:
    """Without the folders that some clients send along."""
    return _printable(PureWindowsPath(file.filename or "").name)[-MAX_TITLE:] or None


def type_of(file: FileStorage) -> str | None:
    return _printable(file.content_type or "")[:MAX_TITLE] or None


def _parse(body: bytes) -> object:
    try:
        # Python's parser would first decode the whole body, at up to four times its size.
        return from_json(body)
    except ValueError:
        # It does let a lone surrogate through, which in a batch must fail one item, not all.
        return json.loads(body)


def _printable(text: str) -> str:
    return "".join(character for character in text.encode(errors="replace").decode() if character >= " ")


def _unreadable(error: Exception) -> Refusal:
    if not request.is_json:
        return Refusal(415, "unsupported_media_type", f"Send {JSON}, or {MULTIPART} where a file is taken.")
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    elif isinstance(error, UnicodeDecodeError):
        cause = f"byte {error.start} is not UTF-8"
    else:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
    return Refusal(400, "malformed_json", f"The body is not valid JSON: {cause}.")
