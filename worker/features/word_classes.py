"""Word classes, as sets of STTS tags."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

_FULL_VERBS = "VVFIN VVIMP VVINF VVIZU VVPP"
_AUXILIARIES = "VAFIN VAIMP VAINF VAPP"
_MODALS = "VMFIN VMINF VMPP"
_LEXICAL = f"NN NE ADJA ADJD ADV {_FULL_VERBS}"
_PRONOUNS = "PDS PDAT PIS PIAT PIDAT PPER PPOSS PPOSAT PRELS PRELAT PRF PWS PWAT PWAV PROAV"
_PARTICLES = "PTKZU PTKNEG PTKVZ PTKANT PTKA"
_ADPOSITIONS = "APPR APPRART APPO APZR"
_CONJUNCTIONS = "KON KOUS KOUI KOKOM"
_FUNCTIONAL = f"ART {_PRONOUNS} {_PARTICLES} {_ADPOSITIONS} {_CONJUNCTIONS} {_AUXILIARIES} {_MODALS}"
# UNTAGGED stands for a word with a tag from outside STTS.
_WORDS = f"{_LEXICAL} {_FUNCTIONAL} CARD FM ITJ TRUNC XY UNTAGGED"

# Each class with its name in the plural, and its tags.
WORD_CLASSES = {
    "word": ("words", _WORDS),
    "lexical_word": ("lexical words", _LEXICAL),
    "function_word": ("function words", _FUNCTIONAL),
    "noun": ("nouns", "NN NE"),
    "common_noun": ("common nouns", "NN"),
    "proper_noun": ("proper nouns", "NE"),
    "adjective": ("adjectives", "ADJA ADJD"),
    "attributive_adjective": ("attributive adjectives", "ADJA"),
    "predicative_adjective": ("predicative and adverbial adjectives", "ADJD"),
    "adverb": ("adverbs", "ADV"),
    "modifier": ("adjectives and adverbs", "ADJA ADJD ADV"),
    "verb": ("verbs", f"{_FULL_VERBS} {_AUXILIARIES} {_MODALS}"),
    "full_verb": ("full verbs", _FULL_VERBS),
    "auxiliary_verb": ("auxiliary verbs", _AUXILIARIES),
    "modal_verb": ("modal verbs", _MODALS),
    "finite_verb": ("finite verbs", "VVFIN VAFIN VMFIN VVIMP VAIMP"),
    "non_finite_verb": ("non-finite verbs", "VVINF VAINF VMINF VVIZU VVPP VAPP VMPP"),
    "infinitive": ("infinitives", "VVINF VAINF VMINF VVIZU"),
    "past_participle": ("past participles", "VVPP VAPP VMPP"),
    "infinitive_marker": ("infinitive markers, as in 'zu gehen' and 'anzufangen'", "PTKZU VVIZU"),
    "article": ("articles", "ART"),
    "determiner": ("determiners", "ART PDAT PIAT PIDAT PPOSAT PRELAT PWAT"),
    "pronoun": ("pronouns", _PRONOUNS),
    "personal_pronoun": ("personal pronouns", "PPER"),
    "reflexive_pronoun": ("reflexive pronouns", "PRF"),
    "possessive_pronoun": ("possessive pronouns", "PPOSS PPOSAT"),
    "demonstrative_pronoun": ("demonstrative pronouns", "PDS PDAT"),
    "indefinite_pronoun": ("indefinite pronouns", "PIS PIAT PIDAT"),
    "interrogative_pronoun": ("interrogative pronouns", "PWS PWAT PWAV"),
    "relative_pronoun": ("relative pronouns", "PRELS PRELAT"),
    "pronominal_adverb": ("pronominal adverbs", "PROAV"),
    "adposition": ("prepositions and postpositions", _ADPOSITIONS),
    "contraction": ("prepositions with a fused article", "APPRART"),
    "conjunction": ("conjunctions", _CONJUNCTIONS),
    "coordinating_conjunction": ("coordinating conjunctions", "KON"),
    "subordinating_conjunction": ("subordinating conjunctions", "KOUS KOUI"),
    "comparative_conjunction": ("comparative conjunctions", "KOKOM"),
    "particle": ("particles", _PARTICLES),
    "negation_particle": ("negation particles", "PTKNEG"),
    "verb_particle": ("separated verb particles", "PTKVZ"),
    "cardinal": ("cardinal numbers", "CARD"),
    "foreign_word": ("foreign words", "FM"),
    "interjection": ("interjections", "ITJ"),
    "truncated_word": ("truncated words, as in 'Ein- und Ausgang'", "TRUNC"),
    "punctuation": ("punctuation marks and signs", "MARK"),
}

TAGS = (*_WORDS.split(), "MARK", "GAP")
TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}
TAG_IDS |= {"PAV": TAG_IDS["PROAV"], "NNE": TAG_IDS["NE"]}


def plural(word_class: str) -> str:
    return WORD_CLASSES[word_class][0]


def tag_ids(word_class: str) -> frozenset[int]:
    return frozenset(TAG_IDS[tag] for tag in WORD_CLASSES[word_class][1].split())


def membership(word_classes: Iterable[str]) -> NDArray[np.bool_]:
    """Classes by tag ids."""
    return np.array([[tag in members for tag in range(len(TAGS))] for members in map(tag_ids, word_classes)])
