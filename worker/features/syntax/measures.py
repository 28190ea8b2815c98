"""The measures of clausal and phrasal elaboration and of German word order."""

from dataclasses import replace

import numpy as np

from worker.features.declaration import Feature, Floats, Formula, Paper, count, ratio
from worker.german.word_set import word_set

_2022: Paper = "Weiss & Meurers 2022"
_2012: Paper = "Hancke et al. 2012"
_FROM_DEPENDENCIES = "Read from a dependency tree, not matched in a constituency tree."

# What each counted unit is.
_UNITS = {
    "clauses": "clauses (predicates with a finite verb, or with a subject and an omitted verb)",
    "t_units": "T-units (main clauses with all that depends on them)",
    "complex_t_units": "complex T-units (those that hold a dependent clause)",
    "dependent_clauses": "dependent clauses (relative, complement and adverbial)",
    "relative_clauses": "relative clauses",
    "complement_clauses": "complement clauses (clausal subjects and objects, and content clauses of nouns)",
    "adverbial_clauses": "adverbial clauses",
    "noun_phrases": "noun phrases (nouns and pronouns with no adposition, outside other noun phrases)",
    "complex_nominals": "complex nominals (nouns and pronouns with a modifier, and clausal subjects)",
    "prepositional_phrases": "prepositional phrases (nouns and pronouns with an adposition)",
    "complex_prepositional_phrases": "complex prepositional phrases (those whose noun has a modifier)",
    "coordinate_phrases": "coordinations of words or phrases, not of clauses",
    "verb_phrases": "verb phrases (finite or non-finite predicates with their auxiliaries)",
    "verb_clusters": "verb clusters (two or more adjacent verbs of one predicate at the end of a clause)",
    "zu_infinitives": "infinitives with zu",
    "passives": "passives with werden, in any tense",
}
_BASES = {"sentence": "sentence", "clause": "clause", "t_unit": "T-unit"}
_DEPARTURES = {
    "dependent_clauses": "Infinitive clauses are counted apart, as in the 2012 paper; CTAP includes them.",
    "complex_nominals": "Nested ones count too, as in the 2012 paper; CTAP counts the outermost.",
    "prepositional_phrases": "Nested ones count too, as in the 2012 paper; CTAP counts the outermost.",
    "verb_phrases": "One for each predicate, however many auxiliaries it has.",
}

# The 2012 paper's Table 3 but for sentence length, which is a surface measure, and with the
# zu-infinitives per phrase of its text.
_SYN = word_set(
    """mean_clause_length mean_t_unit_length clauses_per_sentence t_units_per_sentence clauses_per_t_unit
    complex_t_units_per_t_unit dependent_clauses_per_clause dependent_clauses_per_t_unit
    coordinate_phrases_per_clause coordinate_phrases_per_t_unit complex_nominals_per_clause
    complex_nominals_per_t_unit verb_phrases_per_t_unit noun_phrases_per_sentence verb_phrases_per_sentence
    prepositional_phrases_per_sentence zu_infinitives_per_sentence mean_noun_phrase_length
    mean_verb_phrase_length mean_prepositional_phrase_length dependent_clauses_per_sentence
    complex_t_units_per_sentence coordinate_phrases_per_sentence mean_tree_height
    zu_infinitives_per_phrase"""
)
# Ratios that would always be 1, or that repeat another.
_NO_MEASURE = word_set("clauses_per_clause t_units_per_t_unit t_units_per_clause complex_t_units_per_clause")
_MODIFIERS = {
    "adjective": "attributive adjectives",
    "participle": "attributive participles",
    "genitive": "genitive attributes",
    "prepositional": "prepositional attributes",
    "apposition": "appositions",
    "clause": "attributive clauses",
    "comparison": "attributes with als or wie",
}


def _share_of_kinds(*kinds: Floats) -> Floats:
    return np.asarray(np.mean(np.greater(kinds, 0), axis=0))


def _per_sum(numerator: Floats, *terms: Floats) -> Floats:
    return np.asarray(numerator / np.sum(terms, axis=0))


def _columns(*names: str) -> list[str]:
    return [f"syntax.{name}" for name in names]


def _ratio(
    name: str,
    numerator: str,
    denominator: str,
    definition: str,
    source: Paper = "Lesbar",
    departure: str = "",
) -> Feature:
    return Feature(name, "syntax", definition, source, ratio(*_columns(numerator, denominator)), departure)


def _counts_and_rates(unit: str, wording: str) -> list[Feature]:
    departure = f"{_FROM_DEPENDENCIES} {_DEPARTURES.get(unit, '')}".strip()
    number = Feature(unit, "syntax", f"Number of {wording}.", _2022, count(f"syntax.{unit}"), departure)
    return [number] + [
        _ratio(
            f"{unit}_per_{base}",
            unit,
            f"{base}s",
            f"Number of {wording} per {base_wording}.",
            _2022,
            departure,
        )
        for base, base_wording in _BASES.items()
        if f"{unit}_per_{base}" not in _NO_MEASURE
    ]


def _own_length(unit: str, definition: str) -> Feature:
    departure = f"{_FROM_DEPENDENCIES} Measures the units themselves; CTAP divides all words by their number."
    return _ratio(f"mean_{unit}_length", f"{unit}_words", f"{unit}s", definition, _2022, departure)


_LENGTHS = [
    _ratio("mean_clause_length", "words", "clauses", "Words per clause.", _2022, _FROM_DEPENDENCIES),
    _ratio("mean_t_unit_length", "words", "t_units", "Words per T-unit.", _2022, _FROM_DEPENDENCIES),
    _own_length("complex_t_unit", "Mean number of words in a complex T-unit."),
    _own_length("noun_phrase", "Mean number of words in a noun phrase."),
    _own_length("prepositional_phrase", "Mean number of words in a prepositional phrase."),
    _own_length("verb_phrase", "Mean number of words in a predicate without its subject and subordinator."),
    _own_length("verb_cluster", "Mean number of verbs in a verb cluster."),
    _ratio(
        "mean_tree_height",
        "height",
        "sentences",
        "Mean number of words on a sentence's longest path from the root down.",
        _2012,
        "The height of the dependency tree, not of a constituency tree.",
    ),
    _ratio(
        "mean_dependency_length",
        "dependency_length",
        "dependencies",
        "Mean distance in words from a word to its head.",
    ),
    _ratio(
        "longest_dependency",
        "longest_dependency",
        "sentences",
        "The greatest distance in words from a word to its head, averaged over sentences.",
    ),
]

_EMBEDDING = [
    _ratio(
        "infinitive_clauses_per_sentence",
        "infinitive_clauses",
        "sentences",
        "Infinitives with zu that are set off by a comma or opened by um, ohne or statt, per sentence.",
    ),
    _ratio(
        "unintroduced_clauses_per_sentence",
        "unintroduced_clauses",
        "sentences",
        "Dependent clauses with no subordinator, relative pronoun or w-word, per sentence.",
    ),
    _ratio(
        "interrupting_clauses_per_sentence",
        "interrupting_clauses",
        "sentences",
        "Dependent and infinitive clauses with words of the governing clause on both sides, per sentence.",
    ),
    _ratio(
        "nested_clauses_per_sentence",
        "nested_clauses",
        "sentences",
        "Dependent and infinitive clauses that depend on another such clause, per sentence.",
    ),
    _ratio(
        "clause_depth",
        "clause_depth",
        "sentences",
        "The most dependent and infinitive clauses that lie one inside the other, averaged over sentences.",
    ),
    Feature(
        "zu_infinitives_per_phrase",
        "syntax",
        "Infinitives with zu per noun, verb and prepositional phrase.",
        _2012,
        Formula(
            _per_sum, *_columns("zu_infinitives", "noun_phrases", "verb_phrases", "prepositional_phrases")
        ),
        "The paper does not say which phrases it counts.",
    ),
    Feature(
        "clause_type_coverage",
        "syntax",
        "Share of four kinds of clause that occur: relative, complement, adverbial and infinitive.",
        "Lesbar",
        Formula(
            _share_of_kinds,
            *_columns("relative_clauses", "complement_clauses", "adverbial_clauses", "infinitive_clauses"),
        ),
    ),
]

_MODIFICATION = [
    *(
        _ratio(
            f"{side}_modifiers_per_{base}",
            f"{side}_modifiers",
            f"{base}s",
            f"Modifiers that stand {place} their noun, per {wording}.",
            _2022,
            f"{_FROM_DEPENDENCIES} Participles and clauses count too.",
        )
        for side, place in (("prenominal", "before"), ("postnominal", "after"))
        for base, wording in (("complex_nominal", "complex nominal"), ("nominal", "noun or pronoun"))
    ),
    *(
        _ratio(
            f"{kind}_modifiers_per_nominal",
            f"{kind}_modifiers",
            "nominals",
            f"Number of {wording} per noun or pronoun that heads a phrase.",
        )
        for kind, wording in _MODIFIERS.items()
    ),
    Feature(
        "modifier_type_coverage",
        "syntax",
        f"Share of seven kinds of nominal modifier that occur: {', '.join(_MODIFIERS.values())}.",
        _2022,
        Formula(_share_of_kinds, *_columns(*(f"{kind}_modifiers" for kind in _MODIFIERS))),
        "The paper gives only the name; the kinds are ours.",
    ),
    _ratio(
        "chained_genitives_per_sentence",
        "chained_genitives",
        "sentences",
        "Genitive attributes of a noun that is itself in the genitive, per sentence.",
    ),
    _ratio(
        "extended_participles_per_sentence",
        "extended_participles",
        "sentences",
        "Attributive participles with a phrase, zu or two adverbs of their own, per sentence.",
    ),
    _ratio(
        "extended_participle_words_per_sentence",
        "extended_participle_words",
        "sentences",
        "Words in extended participle attributes, per sentence.",
    ),
    _ratio(
        "nominalisations_per_nominal",
        "nominalisations",
        "nominals",
        "Nominalisations (Prüfung, Klarheit, das Betreten) per noun or pronoun.",
    ),
    _ratio(
        "nominal_style_per_sentence",
        "nominal_weight",
        "sentences",
        "Points per sentence: one for each nominalisation, one for its genitive or von attribute, one more "
        "if a preposition then stands for a subordinator, and one if its verb is as empty as erfolgen.",
    ),
]

_WORD_ORDER = [
    _ratio(
        "non_subject_prefields_per_prefield",
        "non_subject_prefields",
        "prefields",
        "Share of verb-second clauses with no subject, placeholder es or predicate noun before the verb.",
        _2022,
        "The paper gives only the name. A share from 0 to 1, not a percentage.",
    ),
    _ratio(
        "object_prefields_per_prefield",
        "object_prefields",
        "prefields",
        "Share of verb-second clauses that begin with an accusative or dative object.",
    ),
    _ratio(
        "mean_prefield_length",
        "prefield_words",
        "prefields",
        "Mean number of words before the finite verb of a verb-second clause.",
    ),
    _ratio(
        "verb_brackets_per_clause",
        "brackets",
        "clauses",
        "Share of clauses whose finite verb is completed by a later particle or non-finite verb.",
    ),
    _ratio(
        "mean_verb_bracket_width",
        "bracket_words",
        "brackets",
        "Mean number of words between a finite verb and the particle or non-finite verb that completes it.",
    ),
    _ratio(
        "widest_verb_bracket",
        "widest_bracket",
        "sentences",
        "Words inside a sentence's widest verb bracket, 0 if it has none, averaged over sentences.",
    ),
    _ratio(
        "separated_particles_per_clause",
        "separated_particles",
        "clauses",
        "Share of clauses with a separated verb particle.",
    ),
    _ratio(
        "mean_subject_verb_distance",
        "subject_verb_words",
        "subjects",
        "Mean number of words between the head of a subject and its finite verb.",
    ),
    _ratio(
        "subjunctive_clauses_per_sentence",
        "subjunctives",
        "sentences",
        "Clauses whose verb form shows the subjunctive, möchte aside, per sentence.",
    ),
]

FEATURES = [
    replace(feature, source=_2012, groups=("SYN",)) if feature.name in _SYN else feature
    for feature in (
        *(feature for unit, wording in _UNITS.items() for feature in _counts_and_rates(unit, wording)),
        *_LENGTHS,
        *_EMBEDDING,
        *_MODIFICATION,
        *_WORD_ORDER,
    )
]
