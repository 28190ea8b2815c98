"""Today's spelling of a word that was typed without umlauts, or as it was spelt before 1996."""

import re
from functools import lru_cache
from itertools import product

from worker.german.lost_letters import familiarity
from worker.german.spelling import LONGEST_WORD

DIGRAPH = re.compile("([AOUaou]e|[AOU]E)")
_UMLAUTS = dict(zip("AOUaou", "ÄÖÜäöü", strict=True))
_MOST_DIGRAPHS = 4
# In hundredths of a Zipf value. Frequency lists hold 'fuer' too, but far below 'für'.
_MUCH_COMMONER = 50
# Not 'Frauen', 'Steuer', 'Quelle', 'aktuell' or 'zuerst'.
_LIKELY_UMLAUT = re.compile(r"(?<![aeqAEQ])(?!uell|(?<=[zZ])ue[rin])[uU]e(?=.)|[aoAO]e(?=.)")
# Stems with a short vowel. The table of words cannot tell, since its keys have ss for every ß.
_OLD_SHARP_S = re.compile(
    r"(?i)(?:^(?:so)?da|m[uü]|wu|l[aä]|fa|pa|^na|ha|^ba|(?<![aei])i|(?<!i)e|schlo|^(?:be|ver|ge)?go|geno"
    r"|(?<![aeä])(?:fl|schl|k|n|g|sch)[uü]|^bo|^ro|spro|^ru(?=ßl))(?<!spa)ß(?![aeiouäöü](?<!ßa)(?<!ßu))"
)


@lru_cache(maxsize=20_000)
def with_umlauts(word: str, in_doubt: bool = False) -> str:
    """'Schueler' is 'Schüler', but 'Steuer' and 'Michael' stay. `in_doubt` also changes unknown words."""
    parts = DIGRAPH.split(word)
    if not 2 < len(word) <= LONGEST_WORD or len(parts) > 2 * _MOST_DIGRAPHS + 1:
        return word
    choices = [(part, _UMLAUTS[part[0]]) if index % 2 else (part,) for index, part in enumerate(parts)]
    best = max(map("".join, product(*choices)), key=familiarity)
    if in_doubt and not familiarity(best):
        return _LIKELY_UMLAUT.sub(lambda found: _UMLAUTS[found[0][0]], word)
    own = familiarity(word)
    return best if not own or familiarity(best) > own + _MUCH_COMMONER else word


def with_double_s(word: str) -> str:
    """'daß' is 'dass' and 'Fluß' is 'Fluss', but 'Fuß', 'groß' and 'weiß' stay."""
    return _OLD_SHARP_S.sub(lambda found: found[0][:-1] + "ss", word) if "ß" in word else word
