"""What a browser lets our pages do, and who may frame them."""

from collections.abc import Sequence

from flask import Response

from shared.report.render import style_source


def confine(response: Response, framed_by: Sequence[str] = ()) -> Response:
    directives = {
        "default-src": "'none'",
        "script-src": "'self'",
        # The workbench prints the report from a frame, which inherits this policy.
        "style-src": f"'self' {style_source()}",
        "img-src": "'self'",
        "font-src": "'self'",
        "connect-src": "'self'",
        "base-uri": "'none'",
        "form-action": "'none'",
        "frame-ancestors": " ".join(framed_by) or "'none'",
    }
    response.headers["Content-Security-Policy"] = "; ".join(map(" ".join, directives.items()))
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response
