"""What each pattern and reason code means."""

from apiflask import APIBlueprint

from shared.patterns import PATTERNS, REASONS, PatternText, ReasonText
from shared.records import Page

blueprint = APIBlueprint("patterns", __name__)


@blueprint.get("/patterns")
@blueprint.output(Page[PatternText])
def list_patterns() -> Page[PatternText]:
    """List each pattern's level, examples, explanation and hint, in German and English."""
    return Page[PatternText](items=[pattern.text() for pattern in PATTERNS.values()])


@blueprint.get("/reasons")
@blueprint.output(Page[ReasonText])
def list_reasons() -> Page[ReasonText]:
    """List the patterns that can be a sentence's reason, each with an example of a rewrite."""
    return Page[ReasonText](items=list(REASONS.values()))
