"""Splits the vocabulary's compounds with CharSplit, and measures the result.

CharSplit ranks the places where a word could be cut, but finds one in every word. So a cut is taken only if
both sides are words, and the less is known of them, the higher its score must be.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from split_words import Splitter

from worker.german.prefixes import INSEPARABLE, PARTICLES
from worker.german.spelling import key_of
from worker.german.word_set import word_set
from worker.german.word_table import LONGEST_SPLIT, SHORTEST_PART, Role, joined_cuts, modifier_stems

# Affixes and particles that look like words: 'Vorteil' and 'Mannschaft' are derived, not compounded.
_PREFIXES = (
    PARTICLES
    | INSEPARABLE
    | word_set(
        "aber all ant anti das dem den der des die dis eine erz für gegen inter "
        "kom kon per pro prä sub trans uber"
    )
)
_SUFFIXES = {
    "ant", "anten", "bar", "chen", "den", "der", "ein", "ell", "ens", "ent", "enten", "ern", "ers",
    "erin", "heit", "heiten", "ien", "ier", "innen", "ion", "ionen", "ische", "ismus", "ist", "isten",
    "keit", "keiten", "lein", "ling", "linge", "lings", "los", "ner", "nis", "nisse", "sal", "sam",
    "schaft", "schaften", "sel", "sen", "ste", "ten", "ter", "tion", "tum", "tums", "ung", "ungen",
}  # fmt: skip
_VOWEL = re.compile("[aeiouäöüy]")
_FREQUENT_ZIPF, _WORD_ZIPF = 350, 250
# A short string is a word by chance more often than a long one, so it must be seen more often.
_SIGHTINGS_BY_LENGTH = {3: 12, 4: 4, 5: 2}
_SHORTEST_UNATTESTED = 5
# These two were chosen on the odd lines of the Wikidata list and on frequent nouns of the table topics.
# By the number of sides that the corpus shows in their role:
_LOWEST_SCORE = {2: -0.9, 1: 0.0, 0: 0.7}
# How much rarer than the whole a part may be. 'Regie' and 'rung' are far rarer than 'Regierung'.
_ZIPF_SLACK = 40


def roles_of(
    zipf: Mapping[str, int], capitalised: Counter[str], lower_case: Counter[str], after_article: Counter[str]
) -> dict[str, Role]:
    """From how each key is written inside sentences, where only nouns and names have a capital."""
    roles = {}
    for key, value in zipf.items():
        if len(key) < SHORTEST_PART or not _VOWEL.search(key):
            continue
        enough = _SIGHTINGS_BY_LENGTH.get(len(key), 1)
        is_noun = after_article[key] >= enough and 20 * capitalised[key] > lower_case[key]
        is_name = capitalised[key] >= 4 * enough and value >= _FREQUENT_ZIPF and len(key) > SHORTEST_PART
        # The stem of a verb or an adjective: 'wasch', 'wander', 'klein'.
        infinitive = key + ("n" if key.endswith(("el", "er")) else "en")
        inflected = max(lower_case[key + ending] for ending in ("t", "et", "e"))
        role = Role(0)
        if (is_noun or is_name or min(lower_case[infinitive], inflected) >= enough) and key not in _PREFIXES:
            role |= Role.MODIFIER
        if is_noun and key not in _SUFFIXES:
            role |= Role.HEAD
        if role:
            roles[key] = role
    return roles


class CompoundTable:
    """The cuts of each compound. A compound can itself be a part, so shorter words are split first."""

    def __init__(self, zipf: Mapping[str, int], roles: Mapping[str, Role]) -> None:
        self._zipf = zipf
        self._splitter = Splitter()
        self._heads = {key for key, role in roles.items() if role & Role.HEAD}
        self._modifiers = {key for key, role in roles.items() if role & Role.MODIFIER}
        self.cuts: dict[str, int] = {}
        for key in sorted(zipf, key=len):
            if 2 * SHORTEST_PART <= len(key) <= LONGEST_SPLIT and (cuts := self._split(key)):
                self.cuts[key] = cuts

    def role(self, key: str) -> int:
        return (key in self._heads) * Role.HEAD.value | (key in self._modifiers) * Role.MODIFIER.value

    def _split(self, key: str) -> int:
        places = range(SHORTEST_PART, len(key) - SHORTEST_PART + 1)
        candidates = {
            cut: found for cut in places if key[cut:] in self._zipf and (found := self._sides(key, cut))
        }
        if not candidates:
            return 0
        ranked = []
        for score, _, head in self._splitter.split_compound(key):
            if (cut := len(key) - len(head)) in candidates:
                stem, attested = candidates[cut]
                if score > _LOWEST_SCORE[attested]:
                    ranked.append((score - _LOWEST_SCORE[attested], cut, stem))
        if not ranked:
            return 0
        _, cut, stem = max(ranked)
        if key[cut:] in self._heads:
            self._heads.add(key)
            self._modifiers.add(key)
        return joined_cuts(self.cuts.get(stem, 0), cut, self.cuts.get(key[cut:], 0))

    def _sides(self, key: str, cut: int) -> tuple[str, int] | None:
        """The modifier's stem and how many sides are attested in their role, if both sides are words."""
        modifier, head = key[:cut], key[cut:]
        if modifier in _PREFIXES or head in _SUFFIXES or not (head in self._heads or self._is_word(head)):
            return None
        lowest = self._zipf[key] - _ZIPF_SLACK
        if self._zipf[head] < lowest:
            return None
        for is_stem, attested in ((self._modifiers.__contains__, 1), (self._is_word, 0)):
            for stem in modifier_stems(modifier):
                if (
                    is_stem(stem)
                    and stem not in _PREFIXES
                    and self._zipf_of_stem(stem, stem + "en") >= lowest
                ):
                    return stem, attested + (head in self._heads)
        return None

    def _zipf_of_stem(self, *forms: str) -> int:
        return max(self._zipf.get(form, 0) for form in forms)

    def _is_word(self, key: str) -> bool:
        return len(key) >= _SHORTEST_UNATTESTED and self._zipf.get(key, 0) >= _WORD_ZIPF


@dataclass(frozen=True, slots=True)
class SplitAccuracy:
    compounds: int
    # Shares of the compounds: split at all, and cut where their listed head begins.
    found: float
    head_cut: float
    derivations: int
    # The share of the derivations that have no cut before their suffix or after their prefix.
    affix_kept: float


def measure_splits(data: Path, parts: Callable[[str], Sequence[str]], lines: slice) -> SplitAccuracy:
    """Against the nouns of the Wikidata list that have two parts, of which the second ends the word."""
    found, head_cut, affix_kept = [], [], []
    for line in (data / "compounds" / "wikidata_grouped_de.tsv").read_text("utf-8").splitlines()[lines]:
        word, *listed = line.split("\t")
        key = key_of(word)
        if len(listed) != 2 or not word[0].isupper() or not key.endswith(key_of(listed[1])):
            continue
        pieces = parts(key)
        is_cut = key_of(listed[1]) in {"".join(pieces[at:]) for at in range(1, len(pieces))}
        if listed[1].islower() or listed[0] in _PREFIXES or (listed[0].islower() and len(listed[0]) < 3):
            affix_kept.append(not is_cut)
        else:
            found.append(len(pieces) > 1)
            head_cut.append(is_cut)
    compounds, derivations = len(found), len(affix_kept)
    return SplitAccuracy(
        compounds,
        sum(found) / compounds,
        sum(head_cut) / compounds,
        derivations,
        sum(affix_kept) / derivations,
    )
