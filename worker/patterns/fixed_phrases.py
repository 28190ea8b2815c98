"""Idioms, light-verb phrases and formulas, in any inflection and word order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from worker.german.conjugation import AUXILIARY_LEMMAS, verbs
from worker.german.declension import REFLEXIVES
from worker.german.spelling import LONGEST_WORD
from worker.german.tags import NOUNS, VERBS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.parse.sentence import ROOT, Token
from worker.patterns.phrase_table import Part, Phrase, Shape, phrase_index, shapes_with_key

# Tokens between a phrase's key and its other words. The bound keeps the time linear.
_REACH = 24
_MOST_INSERTED = 6
_INSERTED = word_set("ADJA ADJD ADV PIAT PIDAT PTKA CARD")
_DETERMINERS = word_set("ART PDAT PPOSAT PWAT PRELAT")
_PREPOSITIONS = word_set("APPR APPRART")
_DATIVES = word_set(
    "mir dir ihm ihr uns euch ihnen wem dem denen einem jemandem niemandem keinem allen jedem"
)
_SUBJECT_OF = {"mich": "ich", "mir": "ich", "dich": "du", "dir": "du", "uns": "wir", "euch": "ihr"}
_ATTRIBUTIVE_PARTICIPLE = re.compile(r"(.+?(?:n(?=d)|t|en))d?e[nmrs]?")
_CLITIC = re.compile(r"['’´`]s$")


@dataclass(frozen=True, slots=True)
class PhraseMatch:
    phrase: Phrase
    # In sentence order, without inserted words and open places.
    tokens: list[Token]


def find_fixed_phrases(structure: Structure) -> list[PhraseMatch]:
    """The sentence's fixed phrases in order. Where two want the same word, the longer has it."""
    forms = [token.form.casefold() for token in structure.tree.tokens]
    candidates = list(_candidates(structure, forms))
    if not candidates:
        return []
    sentence = _Sentence(structure, forms)
    found = [
        PhraseMatch(phrase, sorted(tokens, key=lambda token: token.index))
        for phrase, shape, key in candidates
        if (tokens := sentence.match(shape, key))
    ]
    found.sort(key=lambda match: (-len(match.tokens), match.tokens[-1].index - match.tokens[0].index))
    taken: set[Token] = set()
    kept = []
    for match in found:
        if taken.isdisjoint(match.tokens):
            taken.update(match.tokens)
            kept.append(match)
    return sorted(kept, key=lambda match: match.tokens[0].index)


def _candidates(structure: Structure, forms: list[str]) -> Iterator[tuple[Phrase, Shape, Token]]:
    """The phrases that have their words, apart from the verb, somewhere in the sentence."""
    index = phrase_index()
    tokens = structure.tree.tokens
    present = set(forms)
    keys = list(compress(zip(tokens, forms, strict=True), map(index.__contains__, forms)))
    # The noun of a free phrase may be declined.
    keys += [
        (token, lemma)
        for token in tokens
        if token.tag == "NN" and token.lemma != token.form and (lemma := token.lemma.casefold()) in index
    ]
    for token, key in keys:
        for clue, phrase, shape in shapes_with_key(key):
            if not (clue and present.isdisjoint(clue)) and not any(map(present.isdisjoint, shape.required)):
                yield phrase, shape, token


def _may_be_verb(token: Token, key: Token) -> bool:
    """Taggers take some participles for adjectives, and a command that opens a sentence for a noun."""
    if token.tag == "ADJA":
        return 0 < token.index - key.index <= 2
    if token.index == 0 and token.tag in ("NN", "NE", "ADJD", "ADV"):
        return True
    return token.tag in VERBS or (token.tag == "ADJD" and token.form.endswith(("t", "en")))


@lru_cache(maxsize=20_000)
def _verb_lemmas(written: str, lemma: str, tag: str) -> frozenset[str]:
    """All verbs that a word can be a form of."""
    form = _CLITIC.sub("", written.lower())
    if tag == "ADJA":
        # 'die zur Verfügung stehenden Mittel'
        participle = _ATTRIBUTIVE_PARTICIPLE.fullmatch(form)
        return frozenset(reading.lemma for reading in verbs().readings(participle[1] if participle else ""))
    lemmas = frozenset({lemma, form, *(reading.lemma for reading in verbs().readings(form))})
    return lemmas | {"bekommen"} if "kriegen" in lemmas else lemmas


def _whole_clause(clause: Clause | None) -> Clause | None:
    """'Sie lässt ihn [im Regen stehen]' is one clause, whose words may hang on either verb."""
    for _ in range(3):
        if clause and clause.parent and clause.kind == "verb_phrase" and not clause.coordinated:
            clause = clause.parent
    return clause


class _Sentence:
    """A sentence with its case-folded forms, in which phrases are looked for."""

    def __init__(self, structure: Structure, forms: list[str]) -> None:
        self.structure = structure
        self.tokens = structure.tree.tokens
        self.forms = forms
        self._neighbours: dict[Token, list[Token]] = {}
        self._verbs: dict[Token, list[tuple[Token, frozenset[str]]]] = {}

    def match(self, shape: Shape, key: Token) -> list[Token] | None:
        """The words of the phrase that `key` belongs to, if it is there."""
        for own in shape.parts:
            if found := self._part_around(own, key, shape):
                break
        else:
            return None
        if not shape.verb:
            return found if not shape.stands_alone or self._stands_alone(found) else None
        for part in shape.parts:
            if part is not own:
                ends = (token for token in self._neighbours_of(key) if token not in found)
                words = next(filter(None, (self._part_ending_at(part, end, shape) for end in ends)), None)
                if not words:
                    return None
                found = found + words
        verb = self._verb(shape.verb, key, found)
        if verb and shape.is_free and shape.verb == "geben" and self._is_es_gibt(verb[0]):
            return None
        if not verb or (shape.needs_dative and not self._has_dative(key, found)):
            return None
        return found + verb

    def _part_around(self, part: Part, key: Token, shape: Shape) -> list[Token] | None:
        for end in self.tokens[key.index : key.index + len(part.forms) + 1]:
            if (words := self._part_ending_at(part, end, shape)) and key in words:
                return words
        return None

    def _part_ending_at(self, part: Part, end: Token, shape: Shape) -> list[Token] | None:
        is_declined = shape.is_free and part.kind == "object"
        last = part.forms[-1]
        if self.forms[end.index] not in last and not (is_declined and end.lemma.casefold() in last):
            return None
        # 'Sie macht [ernst]' is not 'Ernst machen'.
        if part.ends_in_noun and end.form.islower() and end.tag not in NOUNS:
            return None
        words, index = [end], end.index - 1
        spare = _MOST_INSERTED if part.ends_in_noun else 0
        for forms in reversed(part.forms[:-1]):
            while index >= 0 and self.forms[index] not in forms:
                if spare and self._is_inserted(self.tokens[index], end):
                    spare -= 1
                elif not (
                    part.kind == "formula" and self.forms[index] == "," and index == words[-1].index - 1
                ):
                    return None
                index -= 1
            if index < 0:
                return None
            words.append(self.tokens[index])
            index -= 1
        words.reverse()
        return words if self._fits(part, words, shape) else None

    def _is_inserted(self, token: Token, noun: Token) -> bool:
        """An attribute, or a word of one: 'zu dem [für alle überraschenden] Ergebnis'."""
        if token.tag in _INSERTED:
            return True
        return token.index > self.structure.tree.start[noun.index] and token.head < noun.index

    def _fits(self, part: Part, words: list[Token], shape: Shape) -> bool:
        """The words are not a piece of something else."""
        first, last = words[0], words[-1]
        if part.kind == "object" and shape.verb:
            before = self._before_attributes(first) if not part.has_article else self._before(first)
            if before and before.tag in _DETERMINERS and before.head == last.index:
                if not shape.is_free and not before.form.lower().startswith("ein"):
                    return False
                before = self._before(before)
            return not (before and before.tag in _PREPOSITIONS and before.head == last.index)
        if part.forms[-1] is REFLEXIVES:
            return self._is_reflexive(last)
        if part.kind == "formula" and last.tag in ("ADJA", "ART") and last.head > last.index:
            # '[zum anderen] Ufer', '[des weiteren] Trainings'
            return first.tag not in _PREPOSITIONS and self.forms[first.index] != "des"
        if part.kind == "word" and last.head != ROOT:
            # 'Er hat [recht] viel Geld', 'Er hat das [Recht]'
            head = self.tokens[last.head]
            if head.index == last.index + 1 and head.tag in ("ADJA", "PIAT"):
                return False
            return not (last.tag in NOUNS and self.structure.tree.dependent(last, "det"))
        return True

    def _is_reflexive(self, pronoun: Token) -> bool:
        """'Ich mache [mir] Sorgen' and 'Mach [dir] keine Sorgen', but not 'Das macht [mir] Sorgen'."""
        form = self.forms[pronoun.index]
        if form not in _SUBJECT_OF:
            return form == "sich"
        near = {self.forms[word.index] for word in self._neighbours_of(pronoun)}
        if _SUBJECT_OF[form] in near:
            return True
        clause = _whole_clause(self.structure.clause_of[pronoun.index])
        if not clause or not clause.finite:
            return True
        # A command has no subject, though parsers take its object for one.
        return not clause.verb_final and not clause.prefield and form not in ("mich", "mir", "uns")

    def _before(self, token: Token) -> Token | None:
        return self.tokens[token.index - 1] if token.index else None

    def _before_attributes(self, noun: Token) -> Token | None:
        before = self._before(noun)
        for _ in range(_MOST_INSERTED):
            if before and before.tag in _INSERTED:
                before = self._before(before)
        return before

    def _stands_alone(self, words: list[Token]) -> bool:
        before, after = self._before(words[0]), self.tokens[words[-1].index + 1 : words[-1].index + 2]
        return not any(
            token.is_word and token.tag not in ("KON", "PTKANT", "ITJ")
            for token in filter(None, [before, *after])
        )

    def _neighbours_of(self, key: Token) -> list[Token]:
        """The words of the key's clause, nearest first.

        Parsers attach words wrongly, so those count too that no mark, conjunction or full verb parts from it.
        """
        if key not in self._neighbours:
            clause_of = self.structure.clause_of
            clause = _whole_clause(clause_of[key.index])
            near = []
            for side in (
                reversed(self.tokens[max(key.index - _REACH, 0) : key.index]),
                self.tokens[key.index + 1 : key.index + _REACH + 1],
            ):
                unbroken = True
                for token in side:
                    unbroken = unbroken and token.tag not in ("$,", "$.", "KON", "KOUS")
                    if token.is_word and (unbroken or _whole_clause(clause_of[token.index]) is clause):
                        near.append(token)
                    unbroken = unbroken and not token.tag.startswith("VV")
            self._neighbours[key] = sorted(near, key=lambda token: abs(token.index - key.index))
        return self._neighbours[key]

    def _verbs_near(self, key: Token) -> list[tuple[Token, frozenset[str]]]:
        if key not in self._verbs:
            near = list(self._neighbours_of(key))
            # 'der Antrag, den sie gestellt hat'
            near += [
                child
                for child in self.structure.tree.children[key.index][:_REACH]
                if child.relation == "acl:relcl"
            ]
            self._verbs[key] = [
                (token, _verb_lemmas(token.form, token.lemma, token.tag))
                for token in near
                if _may_be_verb(token, key) and len(token.form) <= LONGEST_WORD
            ]
        return self._verbs[key]

    def _verb(self, wanted: str, key: Token, found: list[Token]) -> list[Token] | None:
        """The verb, with its prefix if that is separated."""
        for token, lemmas in self._verbs_near(key):
            if token in found or (
                token.tag == "ADJA" and all(word.index != token.index - 1 for word in found)
            ):
                continue
            particle = particle_of(token, self.structure.tree)
            if wanted in lemmas:
                if (not particle or particle in found) and not self._is_auxiliary(token, wanted, found):
                    return [token]
                continue
            for lemma in lemmas:
                if wanted.endswith(lemma):
                    prefix = wanted.removesuffix(lemma).casefold()
                    for word in self._prefixes(token, key):
                        if self.forms[word.index] == prefix and word not in found:
                            return [token, word]
        return None

    def _prefixes(self, verb: Token, key: Token) -> Iterator[Token]:
        for word in self._neighbours_of(key):
            is_last = word.index + 1 == len(self.tokens) or not self.tokens[word.index + 1].is_word
            if word.index > verb.index and (is_last or word.tag not in _PREPOSITIONS | _DETERMINERS):
                yield word

    def _is_auxiliary(self, verb: Token, lemma: str, found: list[Token]) -> bool:
        """'Er hat Angst gemacht' is not 'Angst haben'."""
        if lemma not in AUXILIARY_LEMMAS or self.structure.tree.relations[verb.index] not in ("aux", "cop"):
            return False
        return self.tokens[verb.head] not in found and self.tokens[verb.head].tag in VERBS

    def _is_es_gibt(self, verb: Token) -> bool:
        """'Es gibt eine Chance' is not 'eine Chance geben'."""
        return "es" in self.forms[max(verb.index - 1, 0) : verb.index + 2]

    def _has_dative(self, key: Token, found: list[Token]) -> bool:
        """Someone other than the subject is affected: 'Ich wasche mir den Kopf' is meant literally."""
        tree = self.structure.tree
        for word in self._neighbours_of(key):
            if word in found or self._is_reflexive(word) or tree.dependent(word, "case"):
                continue
            if word.tag in NOUNS or word.tag.startswith("P"):
                is_marked = word.morph.get("Case") == "Dat" or self.forms[word.index] in _DATIVES
                if is_marked or word.tag == "NE" or tree.relations[word.index] in ("iobj", "obj"):
                    return True
        return False
