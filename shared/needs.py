"""What a result asks of its reader, in the detail that judging it for a class profile takes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from shared.patterns import PATTERNS
from shared.result import LEVELS, RANKS, Passage, Reason, Result, VocabularyEntry


class PassageNeeds(NamedTuple):
    # Lemmas and codes above the lowest level.
    words: Sequence[str]
    grammar: Sequence[str]
    # Each reason's code and impact, with the lemmas that it points at if it is about words.
    reasons: Sequence[tuple[str, float, Sequence[str]]]


class Needs(NamedTuple):
    # By lemma, its share of the running words.
    shares: dict[str, float]
    # The lemmas whose meaning the text gives.
    explained: Sequence[str]
    sentences: Sequence[PassageNeeds]
    # Only for a text that is too short for a level, since no other is judged by them.
    fragments: Sequence[PassageNeeds]


def needs_of(result: Result) -> Needs:
    vocabulary = [entry for entry in result.vocabulary if RANKS[entry.level]]
    grammar = [entry for entry in result.grammar if RANKS[entry.level]]
    is_short = result.summary.level_reason == "too_little_text"
    fragments = [passage for passage in result.skipped if is_short and passage.level]
    lemma_at = {start: entry.lemma for entry in vocabulary for start, _ in entry.spans}

    def lemmas_of(reason: Reason) -> list[str]:
        if PATTERNS[reason.code].family != "words":
            return []
        return [lemma_at[start] for start, _ in reason.spans if start in lemma_at]

    def of_passages(passages: Sequence[Passage]) -> list[PassageNeeds]:
        if not passages:
            return []
        words = _by_passage(passages, {entry.lemma: entry.spans for entry in vocabulary})
        codes = _by_passage(passages, {entry.code: entry.spans for entry in grammar})
        reasons = (
            [(each.code, each.impact, lemmas_of(each)) for each in getattr(passage, "reasons", ())]
            for passage in passages
        )
        return list(map(PassageNeeds, words, codes, reasons))

    explained = [entry.lemma for entry in vocabulary if entry.explained]
    return Needs(
        _shares(result, vocabulary), explained, of_passages(result.sentences), of_passages(fragments)
    )


def _by_passage(passages: Sequence[Passage], places: dict[str, list[tuple[int, int]]]) -> list[list[str]]:
    """For each passage, the names that have a place in it."""
    starts, ends = [passage.start for passage in passages], [passage.end for passage in passages]
    found: list[dict[str, None]] = [{} for _ in passages]
    for name, spans in places.items():
        for start, _ in spans:
            if (at := bisect_right(starts, start) - 1) >= 0 and start < ends[at]:
                found[at][name] = None
    return list(map(list, found))


def _shares(result: Result, vocabulary: Sequence[VocabularyEntry]) -> dict[str, float]:
    """Divides each level's step in `coverage` among its lemmas, so that the two always agree."""
    if (coverage := result.summary.coverage) is None:
        return {}
    counts = {entry.lemma: _running_words(entry, result.text) for entry in vocabulary}
    totals: Counter[str] = Counter()
    for entry in vocabulary:
        totals[entry.level] += counts[entry.lemma]
    steps = {level: coverage[level] - coverage[LEVELS[RANKS[level] - 1]] for level in LEVELS[1:]}
    return {
        entry.lemma: round(steps[entry.level] * counts[entry.lemma] / totals[entry.level], 8)
        for entry in vocabulary
    }


def _running_words(entry: VocabularyEntry, text: str) -> int:
    if len(entry.spans) == 1 and " " not in entry.lemma:
        return 1
    forms = [text[start:end].lower() for start, end in entry.spans]
    if " " in entry.lemma:
        return sum(len(form.split()) for form in forms) or 1
    # In 'bereitet ... zu' the prefix has a span of its own, but the verb counts once.
    prefixes = {form for form in forms if form != entry.lemma and entry.lemma.startswith(form)}
    is_split = any(not form.startswith(prefix) for prefix in prefixes for form in forms)
    return sum(not (is_split and form in prefixes) for form in forms) or 1
