"""Lays out an exercise as HTML, so that Moodle's, H5P's and a cartridge's questions read alike."""

from collections.abc import Iterable


def sections(parts: Iterable[str]) -> str:
    """No sentence runs from one part into the next."""
    return "\n".join(f"<section>{part}</section>" for part in parts if part)


def options(answers: Iterable[str]) -> str:
    """List items, which count for vocabulary even where they are no sentences."""
    items = "".join(f"<li>{answer}</li>" for answer in answers if answer)
    return f"<ul>{items}</ul>" if items else ""


def first_time(feedback: Iterable[str], given: set[str]) -> list[str]:
    """Feedback that is not yet in `given`. 'Richtig!' under every question would make any quiz look easy."""
    new = [text for text in dict.fromkeys(feedback) if text not in given]
    given.update(new)
    return new
