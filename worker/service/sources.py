"""A stored submission as the analysis takes it."""

from typing import Any

from sqlalchemy import Row

from shared.storage.submissions import Submission
from worker.extract.blocks import Source


def stored_source(stored: Row[Any] | Submission) -> Source:
    kinds = {int(line): kind for line, kind in (stored.line_kinds or {}).items()}
    content = stored.content.decode() if stored.is_text else stored.content
    return Source(content, stored.media_type, stored.filename, kinds or None)
