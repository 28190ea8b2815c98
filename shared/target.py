"""Judging a result for a target level or a class profile. It needs no model, so one result serves all."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from shared.needs import Needs, PassageNeeds, needs_of
from shared.passage_levels import rank_by_content, rank_with_score
from shared.result import RANKS, Level, Result, Summary


class Usual(NamedTuple):
    new_words: float
    barriers: float


# The shares of running words and of sentences that three in four texts of a level stay within.
# `python -m benchmarks.usual_shares` measures them.
USUAL: dict[Level, Usual] = {
    "A1": Usual(0.134, 0.56),
    "A2": Usual(0.082, 0.47),
    "B1": Usual(0.064, 0.27),
    "B2": Usual(0.033, 0.11),
}

_PLACEHOLDER = re.compile(r"\b(?:sich|etwas|jemand(?:e[mn])?) ")


def word_key(lemma: str) -> str:
    """Word lists differ from lemmas in case, 'ß', a final stop, and in naming 'sich' and a verb's objects."""
    key = unicodedata.normalize("NFC", lemma).casefold()
    return _PLACEHOLDER.sub("", key).rstrip(".!?") if " " in key else key


@dataclass(frozen=True, slots=True)
class Target:
    """A level, with what a class knows beyond it."""

    level: Level
    # By `word_key`.
    words: frozenset[str] = frozenset()
    grammar: frozenset[str] = frozenset()
    profile: str | None = None

    @classmethod
    def of_profile(cls, name: str, level: Level, words: Iterable[str], grammar: Iterable[str]) -> Self:
        return cls(level, frozenset(map(word_key, words)), frozenset(grammar), name)

    @property
    def knows_more(self) -> bool:
        return bool(self.words or self.grammar)


class Outline(NamedTuple):
    """All that judging for a level needs of a result besides its summary."""

    scores: Sequence[float]
    # Each sentence's. Results of format 1 have none, and are judged by their scores.
    levels: Sequence[Level | None]
    # What is above the lowest level, by lemma and by code.
    words: dict[str, Level]
    grammar: dict[str, Level]
    # That of the hardest heading, list item or other passage that is no sentence.
    fragments: Level | None


def outline_of(result: Result) -> Outline:
    return Outline(
        [sentence.score for sentence in result.sentences],
        [sentence.level for sentence in result.sentences],
        {entry.lemma: entry.level for entry in result.vocabulary if RANKS[entry.level]},
        {entry.code: entry.level for entry in result.grammar if RANKS[entry.level]},
        max((passage.level for passage in result.skipped if passage.level), default=None),
    )


def set_target(result: Result, target: Target | Level | None) -> None:
    """Marks the barriers and says whether the text fits; None clears both."""
    if isinstance(target, str):
        target = Target(target)
    needs = needs_of(result) if target and target.knows_more else None
    barriers = apply_target(result.summary, outline_of(result), target, needs)
    for sentence, barrier in zip(result.sentences, barriers, strict=True):
        sentence.barrier = barrier


def apply_target(
    summary: Summary, outline: Outline, target: Target | None, needs: Needs | None = None
) -> Sequence[bool | None]:
    """Fills in the summary's verdict, and returns for each sentence whether it is a barrier.

    Without `needs`, only the target's level counts.
    """
    if target is None:
        summary.target_level = summary.profile = summary.fits = summary.known = None
        summary.barriers, summary.new_words, summary.new_grammar = [], [], []
        return [None] * len(outline.scores)
    level = target.level
    rank, threshold = RANKS[level], summary.barrier_thresholds[level]
    words = [lemma for lemma, its in outline.words.items() if RANKS[its] > rank]
    grammar = [code for code, its in outline.grammar.items() if RANKS[its] > rank]
    known = summary.coverage[level] if summary.coverage else None
    barriers = [
        RANKS[its] > rank if its else score > threshold
        for score, its in zip(outline.scores, outline.levels, strict=True)
    ]
    has_hard_fragment = RANKS[outline.fragments or level] > rank
    learnt_share = 0.0
    if needs and (reader := _Reader(summary, outline, needs, target, words, grammar)).has_learnt:
        learnt_share = (len(reader.words) + len(reader.grammar)) / (len(words) + len(grammar))
        words = [lemma for lemma in words if lemma not in reader.words]
        grammar = [code for code in grammar if code not in reader.grammar]
        if known is not None:
            known = min(round(known + sum(needs.shares[lemma] for lemma in sorted(reader.words)), 4), 1.0)
        barriers = [
            barrier and reader.stumbles(PassageNeeds(*sentence), score)
            for barrier, sentence, score in zip(barriers, needs.sentences, outline.scores, strict=True)
        ]
        has_hard_fragment &= any(reader.rank_of(PassageNeeds(*each)) > rank for each in needs.fragments)
    summary.target_level, summary.profile, summary.known = level, target.profile, known
    summary.new_words, summary.new_grammar = words, grammar
    summary.barriers = sorted(
        (position for position, barrier in enumerate(barriers) if barrier),
        key=lambda position: (-RANKS[outline.levels[position] or level], -outline.scores[position]),
    )
    if summary.level:
        above = RANKS[summary.level] - rank
        summary.fits = above <= 0 or (above == 1 and _is_within_reach(summary, level, learnt_share))
    elif summary.level_reason == "too_little_text":
        summary.fits = not summary.barriers and not has_hard_fragment
    else:
        summary.fits = None
    return barriers


def _is_within_reach(summary: Summary, level: Level, learnt_share: float) -> bool:
    """Whether a text of the next level is as easy for the class as one of its own.

    The class must have had half of what lies above its level. Otherwise one known word would overrule
    an estimate that rests on something else.
    """
    usual = USUAL[level]
    return (
        learnt_share >= 0.5
        and round(1 - (summary.known or 0), 4) <= usual.new_words
        and len(summary.barriers) <= usual.barriers * summary.sentences
    )


class _Reader:
    """A class in front of one text. What it has learnt above its level counts as of its level."""

    def __init__(
        self,
        summary: Summary,
        outline: Outline,
        needs: Needs,
        target: Target,
        words_above: Collection[str],
        grammar_above: Collection[str],
    ) -> None:
        self.words = {lemma for lemma in words_above if word_key(lemma) in target.words}
        self.grammar = target.grammar.intersection(grammar_above)
        self.has_learnt = bool(self.words or self.grammar)
        self._outline, self._rank, self._thresholds = outline, RANKS[target.level], summary.barrier_thresholds
        self._explained = set(needs.explained)

    def stumbles(self, sentence: PassageNeeds, score: float) -> bool:
        """Whether a barrier stays one. A reason that is mastered takes its impact off the score."""
        if self.words.isdisjoint(sentence.words) and self.grammar.isdisjoint(sentence.grammar):
            return True
        if (rank := self.rank_of(sentence)) > self._rank:
            return True
        lifted = [impact for code, impact, words in sentence.reasons if self._has_mastered(code, words)]
        return self._rank < rank_with_score(
            rank,
            score - sum(lifted),
            self._thresholds,
            has_reason=len(lifted) < len(sentence.reasons),
            hardest_word=max(map(self._word_rank, sentence.words), default=0),
        )

    def rank_of(self, passage: PassageNeeds) -> int:
        ranks = {lemma: self._word_rank(lemma) for lemma in passage.words if lemma not in self._explained}
        unguessable = [rank for lemma, rank in ranks.items() if " " in lemma] + [
            self._rank if code in self.grammar else RANKS[self._outline.grammar[code]]
            for code in passage.grammar
        ]
        return rank_by_content(ranks.values(), unguessable)

    def _word_rank(self, lemma: str) -> int:
        return self._rank if lemma in self.words else RANKS[self._outline.words[lemma]]

    def _has_mastered(self, code: str, words: Sequence[str]) -> bool:
        return code in self.grammar or (
            not self.words.isdisjoint(words) and max(map(self._word_rank, words)) <= self._rank
        )
