"""What a text asks its reader to know: the words and grammar of each passage, and of the whole."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from shared.patterns import PATTERNS
from shared.result import LEVELS, RANKS, GrammarEntry, Level, VocabularyEntry
from worker.german.easier_words import easier_than
from worker.german.glosses import noun_gloss, verb_gloss
from worker.german.graded_words import A1, Grade, listed
from worker.german.tags import VERBS
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.parse.reading import PlacedSentence
from worker.parse.sentence import Token
from worker.patterns import Findings
from worker.patterns.explanations import explains
from worker.patterns.fixed_phrases import find_fixed_phrases
from worker.patterns.graded import NoGrade, grade_of
from worker.patterns.ranges import joined, of_tokens, offsets

Spans = list[tuple[int, int]]


class Use(NamedTuple):
    """One occurrence of a word or fixed phrase."""

    lemma: str
    rank: int
    spans: Spans
    # The words that it covers.
    size: int = 1
    easier: tuple[str, ...] = ()
    token: Token | None = None


@dataclass(slots=True)
class Demands:
    """What one sentence or fragment asks of its reader."""

    start: int
    block: int
    text: str
    # Names and numbers too.
    length: int = 0
    uses: list[Use] = field(default_factory=list)
    grammar: dict[str, Spans] = field(default_factory=dict)
    misspelt: list[str] = field(default_factory=list)


def demands_of(placed: PlacedSentence, structure: Structure, found: Findings) -> Demands:
    tree, start = structure.tree, placed.start
    demands = Demands(start + placed.stem, placed.block, placed.sentence.text[placed.stem :])
    in_phrases = set()
    for match in find_fixed_phrases(structure):
        if own := [token for token in match.tokens if token.start >= placed.stem]:
            in_phrases.update(own)
            phrase, spans = match.phrase, offsets(of_tokens(own), tree.tokens, start)
            demands.uses.append(Use(phrase.lemma, RANKS[phrase.level], spans, len(own), phrase.easier))
    for token, word in zip(tree.tokens, structure.words, strict=True):
        if not token.is_word or token.start < placed.stem:
            continue
        demands.length += 1
        grade = NoGrade.NOT_VOCABULARY if token in in_phrases else grade_of(token, word, tree)
        if isinstance(grade, Grade):
            spans = [(start + token.start, start + token.end)]
            particle = particle_of(token, tree) if token.tag in VERBS else None
            if particle and particle.start >= placed.stem and grade.lemma.startswith(particle.form.lower()):
                spans = sorted([*spans, (start + particle.start, start + particle.end)])
            demands.uses.append(Use(grade.lemma, grade.rank, spans, 1, easier_than(grade.lemma), token=token))
        elif grade is NoGrade.MISSPELT:
            demands.misspelt.append(word.key)
    for code, occurrences in found.items():
        if PATTERNS[code].is_grammar:
            spans = offsets(joined(part for ranges in occurrences for part in ranges), tree.tokens, start)
            if spans := [(max(left, demands.start), right) for left, right in spans if right > demands.start]:
                demands.grammar[code] = spans
    return demands


def vocabulary_of(passages: Sequence[Demands], text: str) -> list[VocabularyEntry]:
    uses: dict[str, list[Use]] = {}
    for passage in passages:
        for use in passage.uses:
            uses.setdefault(use.lemma, []).append(use)
    entries = []
    for lemma, its_uses in uses.items():
        rank, spans = max(use.rank for use in its_uses), [span for use in its_uses for span in use.spans]
        explained = rank > A1 and any(explains(text, *span) for span in spans)
        entries.append(
            VocabularyEntry(
                lemma=lemma,
                level=LEVELS[rank],
                spans=spans,
                easier=its_uses[0].easier,
                explained=explained,
                forms=_forms(its_uses[0]) if rank > A1 else None,
            )
        )
    return sorted(entries, key=lambda entry: entry.spans[0])


def _forms(use: Use) -> str | None:
    if use.token is None:
        return None
    if use.lemma[0].isupper():
        return noun_gloss(use.lemma, use.token.morph.get("Gender", ""))
    is_verb = use.token.tag in VERBS and not listed(use.lemma, "adjective")
    return verb_gloss(use.lemma) if is_verb or listed(use.lemma, "verb") else None


def grammar_of(passages: Sequence[Demands]) -> list[GrammarEntry]:
    spans: dict[str, Spans] = {}
    for passage in passages:
        for code, found in passage.grammar.items():
            spans.setdefault(code, []).extend(found)
    return [GrammarEntry(code=code, level=PATTERNS[code].level, spans=spans[code]) for code in spans]


def coverage_of(passages: Sequence[Demands]) -> dict[Level, float] | None:
    """Names and numbers count as known."""
    length = sum(passage.length for passage in passages)
    sizes = [0] * len(LEVELS)
    for passage in passages:
        for use in passage.uses:
            sizes[use.rank] += use.size
    return (
        {level: round(1 - sum(sizes[rank + 1 :]) / length, 4) for level, rank in RANKS.items()}
        if length
        else None
    )
