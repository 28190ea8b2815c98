"""Which candidates are analysed, and which of those are offered."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from shared.result import RANKS, Level, Rewrite
from worker.german.negation import NEGATIONS
from worker.grammar.structure import Structure
from worker.parse.sentence import ParsedSentence
from worker.patterns.inventory import GRAMMAR_RANKS, Demands
from worker.rewrites.candidates import candidates

# Analysing the candidates is what costs time, so these bound the work for a text of any length.
MOST_SENTENCES_TRIED = 40
MOST_WORDS_CHECKED = 90
MOST_OFFERS = 3
# A smaller fall of the score is noise.
_LEAST_GAIN = 0.05
_WORD = re.compile(r"\w+")


class Judged(Struct):
    """What the analysis says of a sentence."""

    demands: Demands
    score: float
    level: Level


class Proposal(Struct, array_like=True):
    """A candidate that waits to be analysed."""

    code: str
    sentences: tuple[str, ...]
    keeps_facts: bool


def proposal_for(
    sentence: ParsedSentence, structure: Structure, demands: Demands, following: str, turn: int
) -> Proposal | None:
    """The sentence's first, second or third candidate, by `turn` from 0."""
    found = next(islice(candidates(sentence, structure, demands, following), turn, None), None)
    return found and Proposal(*found, keeps_facts(" ".join(found.sentences), sentence))


def proposals_to_check(
    originals: Sequence[Judged], propose: Callable[[int, int], Proposal | None]
) -> list[tuple[int, Proposal]]:
    """Each with its sentence's position. `propose` takes a position and a turn."""
    return [(position, each) for position, each in _within_budget(originals, propose) if each.keeps_facts]


def offers_for(
    originals: Sequence[Judged], chosen: Iterable[tuple[int, Proposal]], judge: Callable[[str], Judged]
) -> dict[int, list[Rewrite]]:
    """The proposals that pass, by their sentences' positions."""
    offers: dict[int, list[Rewrite]] = {}
    for position, proposal in chosen:
        original, parts = originals[position], list(map(judge, proposal.sentences))
        # A form that no dictionary has shows a slip in inflecting.
        is_spelt = all(word in original.demands.misspelt for part in parts for word in part.demands.misspelt)
        if is_spelt and is_easier(parts, original):
            score, level = max(part.score for part in parts), max(part.level for part in parts)
            its_offers = offers.setdefault(position, [])
            its_offers.append(
                Rewrite(code=proposal.code, text=" ".join(proposal.sentences), score=score, level=level)
            )
            its_offers.sort(key=lambda offer: (offer.level, offer.score))
    return offers


def _within_budget(
    originals: Sequence[Judged], propose: Callable[[int, int], Proposal | None]
) -> Iterator[tuple[int, Proposal]]:
    """Hardest first, and each sentence's first candidate before any sentence's second."""
    hard = [position for position, original in enumerate(originals) if RANKS[original.level]]
    hard.sort(key=lambda position: (-RANKS[originals[position].level], -originals[position].score))
    waiting, words = hard[:MOST_SENTENCES_TRIED], 0
    for turn in range(MOST_OFFERS):
        tried, waiting = waiting, []
        for position in tried:
            if proposal := propose(position, turn):
                yield position, proposal
                waiting.append(position)
                words += originals[position].demands.length
                if words >= MOST_WORDS_CHECKED:
                    return


def is_easier(parts: Sequence[Judged], original: Judged) -> bool:
    level = max(part.level for part in parts)
    if level != original.level:
        return level < original.level
    gain = original.score - max(part.score for part in parts)
    return gain >= _LEAST_GAIN or _hard_things(parts) < _hard_things([original])


def _hard_things(parts: Sequence[Judged]) -> list[int]:
    """The ranks of the words and grammar above A1, hardest first."""
    words = {use.lemma: use.rank for part in parts for use in part.demands.uses}
    grammar = {code: GRAMMAR_RANKS[code] for part in parts for code in part.demands.grammar}
    return sorted(filter(None, [*words.values(), *grammar.values()]), reverse=True)


def keeps_facts(text: str, original: ParsedSentence) -> bool:
    """Every name and number is still there, and there are as many negations as before."""
    facts = (
        token.form for token in original.tokens if token.tag in ("NE", "CARD") or token.form[0].isdigit()
    )
    wanted = Counter(word for fact in facts for word in _WORD.findall(fact.lower()))
    return wanted <= Counter(_WORD.findall(text.lower())) and _negations(text) == _negations(original.text)


def _negations(text: str) -> int:
    return sum(word in NEGATIONS for word in _WORD.findall(text.lower()))
