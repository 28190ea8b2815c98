"""What a text asks its reader to know: the words and grammar of each passage, and of the whole."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace
from pydantic import TypeAdapter

from shared.patterns import PATTERNS
from shared.result import LEVELS, RANKS, GrammarEntry, Level, VocabularyEntry
from worker.german.easier_words import easier_than
from worker.german.glosses import noun_gloss, verb_gloss
from worker.german.graded_words import A1, Grade, listed
from worker.german.tags import VERBS
from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.parse.reading import PlacedSentence
from worker.patterns import Findings, find_patterns
from worker.patterns.explanations import is_explained
from worker.patterns.fixed_phrases import find_fixed_phrases
from worker.patterns.graded import NoGrade, grade_of
from worker.patterns.ranges import joined, of_tokens, offsets
from worker.recall import Recall

Spans = list[tuple[int, int]]

GRAMMAR_RANKS = {code: RANKS[pattern.level] for code, pattern in PATTERNS.items()}
_VERB = "verb"
# One call for all is twice as fast as a constructor for each.
_VOCABULARY = TypeAdapter(list[VocabularyEntry])
_OF_SPEECH = word_set("ich du wir mir mich dir dich uns euch ja nein")


class Use(Struct, array_like=True, omit_defaults=True, gc=False):
    """One occurrence of a word or fixed phrase above A1."""

    lemma: str
    rank: int
    # What a word's gloss needs: its gender, or _VERB. A phrase has None.
    usage: str | None = None
    easier: tuple[str, ...] = ()
    # The words that it covers.
    size: int = 1


class Demands(Struct, array_like=True, gc=False):
    """What one sentence or fragment asks of its reader. Offsets count from its start."""

    # Names and numbers too.
    length: int = 0
    # The words that show speech, such as 'du'.
    spoken: int = 0
    # Every stretch that is a word or a part of a phrase, in three columns, the lemmas one a line.
    # As objects they would take a memo twice as long to load.
    lemmas: str = ""
    starts: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()
    uses: list[Use] = []
    grammar: dict[str, Spans] = {}
    misspelt: list[str] = []
    # Known once it is placed.
    text: str = ""
    start: int = 0
    block: int = 0

    def at(self, place: PlacedSentence) -> Self:
        return replace(
            self, text=place.sentence.text[place.stem :], start=place.start + place.stem, block=place.block
        )


def find_demands(places: Sequence[PlacedSentence]) -> list[Demands]:
    """For passages that need no score."""
    analysed = ((place, Structure(place.sentence)) for place in places)
    return [
        demands_of(structure, find_patterns(structure), place.stem).at(place) for place, structure in analysed
    ]


def demands_of(structure: Structure, found: Findings, stem: int = 0) -> Demands:
    """The first `stem` characters were only parsed with the passage, and ask nothing."""
    tree, demands = structure.tree, Demands()
    uses, in_phrases = demands.uses, set()
    places: list[tuple[str, int, int]] = []
    for match in find_fixed_phrases(structure):
        if own := [token for token in match.tokens if token.start >= stem]:
            in_phrases.update(own)
            phrase = match.phrase
            places += [(phrase.lemma, *span) for span in offsets(of_tokens(own), tree.tokens, -stem)]
            if rank := RANKS[phrase.level]:
                uses.append(Use(phrase.lemma, rank, None, phrase.easier, len(own)))
    for token, word in zip(tree.tokens, structure.words, strict=True):
        if not token.is_word or token.start < stem:
            continue
        demands.length += 1
        if token in in_phrases:
            continue
        grade = grade_of(token, word, tree)
        if isinstance(grade, Grade):
            lemma, is_verb = grade.lemma, token.tag in VERBS
            places.append((lemma, token.start - stem, token.end - stem))
            particle = particle_of(token, tree) if is_verb else None
            if particle and particle.start >= stem and lemma.startswith(particle.form.lower()):
                places[-1:] = sorted([places[-1], (lemma, particle.start - stem, particle.end - stem)])
            if grade.rank:
                usage = _VERB if is_verb else token.morph.get("Gender", "")
                uses.append(Use(lemma, grade.rank, usage, easier_than(lemma)))
            elif lemma in _OF_SPEECH:
                demands.spoken += 1
        elif grade is NoGrade.MISSPELT:
            demands.misspelt.append(word.key)
    if places:
        lemmas, demands.starts, demands.ends = zip(*places, strict=True)
        demands.lemmas = "\n".join(lemmas)
    for code, occurrences in found.items():
        if PATTERNS[code].is_grammar:
            spans = offsets(joined(part for ranges in occurrences for part in ranges), tree.tokens, -stem)
            if spans := [(max(left, 0), right) for left, right in spans if right > 0]:
                demands.grammar[code] = spans
    return demands


def vocabulary_of(
    passages: Sequence[Demands], text: str, glosses: Recall[str | None] | None = None
) -> list[VocabularyEntry]:
    places: dict[str, Spans] = defaultdict(list)
    firsts: dict[str, Use] = {}
    for passage in passages:
        start = passage.start
        for lemma, left, right in zip(passage.lemmas.split("\n"), passage.starts, passage.ends, strict=False):
            places[lemma].append((start + left, start + right))
        for use in passage.uses:
            if (first := firsts.setdefault(use.lemma, use)).rank < use.rank:
                firsts[use.lemma] = replace(first, rank=use.rank)
    hard = list(firsts.values())
    forms = (glosses or Recall()).many(
        [f"{use.lemma}|{use.usage}" for use in hard], lambda missing: [_forms(hard[at]) for at in missing]
    )
    forms_of = dict(zip(firsts, forms, strict=True))

    def entry(lemma: str) -> dict[str, Any]:
        spans = places.pop(lemma)
        if (use := firsts.get(lemma)) is None:
            return {"lemma": lemma, "level": LEVELS[A1], "spans": spans, "easier": ()}
        return {
            "lemma": lemma,
            "level": LEVELS[use.rank],
            "spans": spans,
            "easier": use.easier,
            "forms": forms_of[lemma],
            "explained": is_explained(text, spans),
        }

    return _VOCABULARY.validate_python(map(entry, sorted(places, key=lambda lemma: places[lemma][0])))


def explained_in(vocabulary: Sequence[VocabularyEntry]) -> set[str]:
    return {entry.lemma for entry in vocabulary if entry.explained}


def _forms(use: Use) -> str | None:
    if use.usage is None:
        return None
    if use.lemma[0].isupper():
        return noun_gloss(use.lemma, use.usage)
    is_verb = use.usage == _VERB and not listed(use.lemma, "adjective")
    return verb_gloss(use.lemma) if is_verb or listed(use.lemma, "verb") else None


def grammar_of(passages: Sequence[Demands]) -> list[GrammarEntry]:
    spans: dict[str, Spans] = {}
    for passage in passages:
        start = passage.start
        for code, found in passage.grammar.items():
            spans.setdefault(code, []).extend([(start + left, start + right) for left, right in found])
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
