"""Word classes, as sets of STTS tags."""

from collections.abc import Iterable, Set

import numpy as np
from numpy.typing import NDArray

from worker.german import tags
from worker.german.word_set import word_set

_LEXICAL = tags.NOUNS | tags.ADJECTIVES | tags.FULL_VERBS | {"ADV"}
# Those that stand for a noun phrase, and those that go with one or with a verb.
_ANY_PRONOUNS = tags.PRONOUNS | word_set("PDAT PIAT PIDAT PPOSAT PRELAT PRF PWAT PWAV PROAV")
_PARTICLES = word_set("PTKZU PTKNEG PTKVZ PTKANT PTKA")
_CONJUNCTIONS = word_set("KON KOUS KOUI KOKOM")
_FUNCTIONAL = (
    _ANY_PRONOUNS | _PARTICLES | tags.ADPOSITIONS | _CONJUNCTIONS | tags.AUXILIARIES_AND_MODALS | {"ART"}
)
# UNTAGGED stands for a word with a tag from outside STTS.
_WORDS = _LEXICAL | _FUNCTIONAL | word_set("CARD FM ITJ TRUNC XY UNTAGGED")

# Each class with its name in the plural, and its tags.
WORD_CLASSES: dict[str, tuple[str, Set[str]]] = {
    "word": ("words", _WORDS),
    "lexical_word": ("lexical words", _LEXICAL),
    "function_word": ("function words", _FUNCTIONAL),
    "noun": ("nouns", tags.NOUNS),
    "common_noun": ("common nouns", {"NN"}),
    "proper_noun": ("proper nouns", {"NE"}),
    "adjective": ("adjectives", tags.ADJECTIVES),
    "attributive_adjective": ("attributive adjectives", {"ADJA"}),
    "predicative_adjective": ("predicative and adverbial adjectives", {"ADJD"}),
    "adverb": ("adverbs", {"ADV"}),
    "modifier": ("adjectives and adverbs", word_set("ADJA ADJD ADV")),
    "verb": ("verbs", tags.VERBS),
    "full_verb": ("full verbs", tags.FULL_VERBS),
    "auxiliary_verb": ("auxiliary verbs", tags.AUXILIARIES),
    "modal_verb": ("modal verbs", tags.MODALS),
    "finite_verb": ("finite verbs", tags.FINITE),
    "non_finite_verb": ("non-finite verbs", tags.INFINITIVES | tags.PARTICIPLES),
    "infinitive": ("infinitives", tags.INFINITIVES),
    "past_participle": ("past participles", tags.PARTICIPLES),
    "infinitive_marker": ("infinitive markers, as in 'zu gehen' and 'anzufangen'", word_set("PTKZU VVIZU")),
    "article": ("articles", {"ART"}),
    "determiner": ("determiners", word_set("ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT")),
    "pronoun": ("pronouns", _ANY_PRONOUNS),
    "personal_pronoun": ("personal pronouns", {"PPER"}),
    "reflexive_pronoun": ("reflexive pronouns", {"PRF"}),
    "possessive_pronoun": ("possessive pronouns", word_set("PPOSS PPOSAT")),
    "demonstrative_pronoun": ("demonstrative pronouns", word_set("PDS PDAT")),
    "indefinite_pronoun": ("indefinite pronouns", word_set("PIS PIAT PIDAT")),
    "interrogative_pronoun": ("interrogative pronouns", tags.W_WORDS),
    "relative_pronoun": ("relative pronouns", tags.RELATIVE_PRONOUNS),
    "pronominal_adverb": ("pronominal adverbs", {"PROAV"}),
    "adposition": ("prepositions and postpositions", tags.ADPOSITIONS),
    "contraction": ("prepositions with a fused article", {"APPRART"}),
    "conjunction": ("conjunctions", _CONJUNCTIONS),
    "coordinating_conjunction": ("coordinating conjunctions", {"KON"}),
    "subordinating_conjunction": ("subordinating conjunctions", word_set("KOUS KOUI")),
    "comparative_conjunction": ("comparative conjunctions", {"KOKOM"}),
    "particle": ("particles", _PARTICLES),
    "negation_particle": ("negation particles", {"PTKNEG"}),
    "verb_particle": ("separated verb particles", {"PTKVZ"}),
    "cardinal": ("cardinal numbers", {"CARD"}),
    "foreign_word": ("foreign words", {"FM"}),
    "interjection": ("interjections", {"ITJ"}),
    "truncated_word": ("truncated words, as in 'Ein- und Ausgang'", {"TRUNC"}),
    "punctuation": ("punctuation marks and signs", {"MARK"}),
}

# The language models store tags by their place here.
TAGS = (
    "NN", "NE", "ADJA", "ADJD", "ADV", "VVFIN", "VVIMP", "VVINF", "VVIZU", "VVPP", "ART", "PDS", "PDAT",
    "PIS", "PIAT", "PIDAT", "PPER", "PPOSS", "PPOSAT", "PRELS", "PRELAT", "PRF", "PWS", "PWAT", "PWAV",
    "PROAV", "PTKZU", "PTKNEG", "PTKVZ", "PTKANT", "PTKA", "APPR", "APPRART", "APPO", "APZR", "KON", "KOUS",
    "KOUI", "KOKOM", "VAFIN", "VAIMP", "VAINF", "VAPP", "VMFIN", "VMINF", "VMPP", "CARD", "FM", "ITJ",
    "TRUNC", "XY", "UNTAGGED", "MARK", "GAP",
)  # fmt: skip
TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}
TAG_IDS |= {"PAV": TAG_IDS["PROAV"], "NNE": TAG_IDS["NE"]}


def plural(word_class: str) -> str:
    return WORD_CLASSES[word_class][0]


def tag_ids(word_class: str) -> frozenset[int]:
    return frozenset(TAG_IDS[tag] for tag in WORD_CLASSES[word_class][1])


def membership(word_classes: Iterable[str]) -> NDArray[np.bool_]:
    """Classes by tag ids."""
    return np.array([[tag in members for tag in range(len(TAGS))] for members in map(tag_ids, word_classes)])
