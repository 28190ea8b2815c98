"""ß and ss, which the reform of 1996 and Swiss spelling distribute differently."""

import re

# Before 1996, ss became ß at the end of a syllable.
_OLD_SHARP_S = re.compile(r"(?<![aeä][iu])(?<!ie)ß(?![aeiouäöü])")


def other_s_spellings(word: str) -> tuple[str, ...]:
    """How an old or Swiss spelling may be written today: 'Fluß' as 'Fluss', 'Strasse' as 'Straße'."""
    if "ß" in word:
        modern = _OLD_SHARP_S.sub("ss", word)
        return (modern,) if modern != word else ()
    return (word.replace("ss", "ß", 1),) if "ss" in word else ()
