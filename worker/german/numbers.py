"""Numbers written as words."""

import re

_NUMBER_WORD = re.compile(
    r"(?:eins?|zw(?:ei|o)|drei|vier|fünf|sechs?|sieb(?:en)?|acht|neun|zehn|elf|zwölf|zwan|zig|ssig|hundert|tausend"
    r"|(?<=\w)und(?=\w))+(?:s?te[mnrs]?|s?tel|s?tens|jährige?[mnrs]?|mal|fach|einhalb|er)?"
)
_OTHER_WORDS = frozenset({"ein", "einer", "einfach", "einmal", "sieb", "zig", "achten", "achtet", "einste"})


def is_number_word(key: str) -> bool:
    """'siebenundachtzig' and 'zwanzigsten', casefolded."""
    return key not in _OTHER_WORDS and bool(_NUMBER_WORD.fullmatch(key))
