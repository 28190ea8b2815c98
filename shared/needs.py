"""What a result asks of its reader, in the detail that judging it for a class profile takes."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from shared.patterns import PATTERNS
from shared.result import LEVELS, RANKS, GrammarEntry, Passage, Reason, Result, VocabularyEntry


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
        is_about_words = PATTERNS[reason.code].family == "words"
        return [lemma_at[start] for start, _ in reason.spans if is_about_words and start in lemma_at]

    def of_passages(passages: Sequence[Passage]) -> list[PassageNeeds]:
        return [
            PassageNeeds(
                [vocabulary[number].lemma for number in words],
                [grammar[number].code for number in codes],
                [(each.code, each.impact, lemmas_of(each)) for each in getattr(passage, "reasons", ())],
            )
            for passage, words, codes in zip(
                passages, _by_passage(passages, vocabulary), _by_passage(passages, grammar), strict=True
            )
        ]

    explained = [entry.lemma for entry in vocabulary if entry.explained]
    return Needs(
        _shares(result, vocabulary), explained, of_passages(result.sentences), of_passages(fragments)
    )


def _by_passage(
    passages: Sequence[Passage], entries: Sequence[VocabularyEntry | GrammarEntry]
) -> list[list[int]]:
    """For each passage, the numbers of the entries that occur in it."""
    starts = [passage.start for passage in passages]
    found: dict[int, dict[int, None]] = defaultdict(dict)
    for number, entry in enumerate(entries):
        for start, _ in entry.spans:
            if (at := bisect_right(starts, start) - 1) >= 0 and start < passages[at].end:
                found[at][number] = None
    return [list(found[at]) for at in range(len(passages))]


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
