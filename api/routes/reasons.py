"""What each reason code means."""

from apiflask import APIBlueprint

from shared.reasons import REASONS, ReasonText
from shared.records import Page
from shared.result import ReasonCode

blueprint = APIBlueprint("reasons", __name__)


class Explanation(ReasonText):
    code: ReasonCode


@blueprint.get("/reasons")
@blueprint.output(Page[Explanation])
def list_reasons() -> Page[Explanation]:
    """List each reason's explanation and rewriting hint, in German and English."""
    return Page[Explanation](items=[Explanation(code=code, **dict(text)) for code, text in REASONS.items()])
