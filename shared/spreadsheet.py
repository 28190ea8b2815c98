"""Users' text in a CSV file."""

_OPENS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(cell: str) -> str:
    """A spreadsheet would run '=1+1' or '-Liste'; behind an apostrophe it shows them."""
    return f"'{cell}" if cell.lstrip().startswith(_OPENS_A_FORMULA) or cell.startswith(("\t", "\r")) else cell
