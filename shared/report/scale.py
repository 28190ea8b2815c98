"""Which shade a score gets. styles/theme.css holds the colours, as `.shade-0` and up."""

from bisect import bisect_right

# Course texts lie mostly between 1 and 4, so the steps are finer there.
SHADE_BOUNDS = (1.3, 1.6, 2.0, 2.5, 3.0, 3.5, 4.5)


def shade(score: float) -> int:
    """By the score as it is shown, so that equal numbers have equal shades."""
    return bisect_right(SHADE_BOUNDS, round(score, 1))
