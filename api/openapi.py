"""What APIFlask cannot say of the API by itself, and the reference page."""

import json
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask
from flask_swagger_ui import get_swaggerui_blueprint  # type: ignore[import-untyped]
from pydantic import BaseModel, Field

from api.problems import MEDIA_TYPE, Problem

SCHEMAS = "#/components/schemas/"
DESCRIPTION = (
    "How hard a German text is for a learner, which sentences make it so, and why. "
    "Submit a text, poll its job, read the result. Errors are RFC 9457 problems with a stable `code`."
)
NO_CONTENT: Any = {204: "It is gone, or it never existed."}

Spec = dict[str, Any]


class AcceptedHeaders(BaseModel):
    location: str = Field(description="Where to poll.")
    retry_after: int = Field(description="Seconds until polling is worthwhile.")


def bodies(models: Mapping[str, type[BaseModel]]) -> Spec:
    """For `doc(extensions=)`: a route's body by media type. APIFlask knows only one body a route."""
    return {"x-bodies": models}


def download(media_type: str, description: str) -> Any:
    """For `doc(responses=)`."""
    return {200: {"description": description, "content": {media_type: {}}}}


def register(app: APIFlask) -> None:
    app.config.update(
        OPENAPI_VERSION="3.1.0",
        DESCRIPTION=DESCRIPTION,
        AUTO_OPERATION_ID=True,
        AUTO_SERVERS=False,
        SECURITY_SCHEMES={"key": {"type": "http", "scheme": "bearer"}},
    )
    app.spec_processor(_complete)  # type: ignore[arg-type]
    # Without a validator, since Swagger UI would send the document's address to its makers' one.
    page = {"app_name": "Lesbar API", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", page))


def _complete(spec: Spec) -> Spec:
    schemas = spec["components"]["schemas"]
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            _complete_operation(path, method, operation, schemas)
    del schemas["ValidationError"], schemas["HTTPError"]
    # APIFlask repeats a nested model under each of its parents, as 'Parent.Model'.
    spec["components"]["schemas"] = dict(
        sorted({name.rpartition(".")[2]: s for name, s in schemas.items()}.items())
    )
    plain: Spec = json.loads(re.sub(rf"(?<={SCHEMAS})\w+\.", "", json.dumps(spec)))
    return plain


def _complete_operation(path: str, method: str, operation: Spec, schemas: Spec) -> None:
    operation["operationId"] = operation["operationId"].split("_", 2)[2]
    errors = {int(status) for status in operation["responses"] if int(status) >= 400}
    if path.startswith("/v1/"):
        operation["security"] = [{"key": []}]
        errors |= {401, 403, 429, 503} if method == "get" else {401, 403, 409, 429, 503}
    if models := operation.pop("x-bodies", None):
        content = {media_type: {"schema": _reference(model, schemas)} for media_type, model in models.items()}
        operation["requestBody"] = {"required": True, "content": content}
        errors |= {400, 404, 413, 415, 422}
    for status in errors:
        problem = {MEDIA_TYPE: {"schema": _reference(Problem, schemas)}}
        operation["responses"][str(status)] = {"description": HTTPStatus(status).phrase, "content": problem}
    if "204" in operation["responses"]:
        operation["responses"]["204"].pop("content", None)
    for parameter in operation["parameters"]:
        _complete_parameter(parameter)


def _complete_parameter(parameter: Spec) -> None:
    schema = parameter["schema"]
    # An optional parameter is left out; it is never null.
    if len(choices := [choice for choice in schema.pop("anyOf", []) if choice != {"type": "null"}]) == 1:
        schema |= choices[0]
    elif choices:
        schema["anyOf"] = choices
    if schema.get("default", "") is None:
        del schema["default"]
    if description := schema.pop("description", None):
        parameter["description"] = description
    if parameter["in"] == "path":
        schema |= {"minimum": 1} if schema["type"] == "integer" else {"minLength": 1}


def _reference(model: type[BaseModel], schemas: Spec) -> Spec:
    schema = model.model_json_schema(ref_template=SCHEMAS + "{model}")
    schemas |= schema.pop("$defs", {})
    schemas[model.__name__] = schema
    return {"$ref": SCHEMAS + model.__name__}
