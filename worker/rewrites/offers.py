"""Which candidates are analysed, and which of those are offered."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from shared.patterns import PATTERNS
from shared.result import RANKS, Level, Rewrite, ScoredSentence
from worker.grammar.structure import Structure
from worker.parse.sentence import ParsedSentence
from worker.patterns.inventory import Demands
from worker.rewrites.candidates import candidates
from worker.rewrites.draft import Candidate

# Analysing the candidates is what costs time, so these bound the work for a text of any length.
MOST_SENTENCES_TRIED = 40
MOST_WORDS_CHECKED = 90
MOST_OFFERS = 3
# A smaller fall of the score is noise.
_LEAST_GAIN = 0.05
_NEGATION = re.compile(r"nicht|nichts|nie|niemals|niemand(e[mn])?|nirgend\w+|kein(e[mnrs]?)?|weder")
_WORD = re.compile(r"\w+")


class Judged(NamedTuple):
    """A sentence, with what the analysis says of it."""

    parsed: ParsedSentence
    demands: Demands
    score: float
    level: Level
    # A long text does not keep them.
    structure: Structure | None = None


def add_rewrites(
    sentences: Sequence[ScoredSentence],
    originals: Sequence[Judged],
    judge: Callable[[list[str]], list[Judged]],
) -> None:
    """Gives the hardest sentences their offers. `judge` analyses sentences, and is called at most once."""
    chosen = list(_within_budget(originals))
    if not chosen:
        return
    texts = list(dict.fromkeys(text for _, candidate in chosen for text in candidate.sentences))
    judged = dict(zip(texts, judge(texts), strict=True))
    for position, candidate in chosen:
        original, parts = originals[position], [judged[text] for text in candidate.sentences]
        text = " ".join(candidate.sentences)
        # A form that no dictionary has shows a slip in inflecting.
        is_spelt = all(word in original.demands.misspelt for part in parts for word in part.demands.misspelt)
        if is_spelt and is_easier(parts, original) and keeps_facts(text, original.parsed):
            score, level = max(part.score for part in parts), max(part.level for part in parts)
            offers = sentences[position].rewrites
            offers.append(Rewrite(code=candidate.code, text=text, score=score, level=level))
            offers.sort(key=lambda offer: (offer.level, offer.score))


def _within_budget(originals: Sequence[Judged]) -> Iterator[tuple[int, Candidate]]:
    """Hardest first, and each sentence's first candidate before any sentence's second."""
    hard = [position for position, original in enumerate(originals) if RANKS[original.level]]
    hard.sort(key=lambda position: (-RANKS[originals[position].level], -originals[position].score))
    waiting = [(position, _candidates_at(position, originals)) for position in hard[:MOST_SENTENCES_TRIED]]
    words = 0
    for _ in range(MOST_OFFERS):
        for position, proposals in waiting:
            if candidate := next(proposals, None):
                yield position, candidate
                words += originals[position].demands.length
                if words >= MOST_WORDS_CHECKED:
                    return


def _candidates_at(position: int, originals: Sequence[Judged]) -> Iterator[Candidate]:
    parsed, demands, _, _, structure = originals[position]
    following = originals[position + 1].parsed.text if position + 1 < len(originals) else ""
    yield from candidates(parsed, structure or Structure(parsed), demands, following)


def is_easier(parts: Sequence[Judged], original: Judged) -> bool:
    level = max(part.level for part in parts)
    if level != original.level:
        return level < original.level
    gain = original.score - max(part.score for part in parts)
    return gain >= _LEAST_GAIN or _hard_things(parts) < _hard_things([original])


def _hard_things(parts: Sequence[Judged]) -> list[int]:
    """The ranks of the words and grammar above A1, hardest first."""
    words = {use.lemma: use.rank for part in parts for use in part.demands.uses}
    grammar = {code: RANKS[PATTERNS[code].level] for part in parts for code in part.demands.grammar}
    return sorted(filter(None, [*words.values(), *grammar.values()]), reverse=True)


def keeps_facts(text: str, original: ParsedSentence) -> bool:
    """Every name and number is still there, and there are as many negations as before."""
    facts = (
        token.form for token in original.tokens if token.tag in ("NE", "CARD") or token.form[0].isdigit()
    )
    wanted = Counter(word for fact in facts for word in _WORD.findall(fact.lower()))
    return wanted <= Counter(_WORD.findall(text.lower())) and _negations(text) == _negations(original.text)


def _negations(text: str) -> int:
    return sum(bool(_NEGATION.fullmatch(word)) for word in _WORD.findall(text.lower()))
