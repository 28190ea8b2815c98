"""The features through which a model sees each construction. No feature serves two."""

from shared.result import ReasonCode
from worker.features import language_use

EVIDENCE: dict[ReasonCode, tuple[str, ...]] = {
    "rare_word": tuple(
        feature.name for feature in language_use.FEATURES if not feature.name.startswith("function_word_")
    ),
    "long_compound": (
        "compounds_per_noun",
        "compounds_per_word",
        "long_compounds_per_noun",
        "parts_per_compound",
        "most_compound_parts",
        "longest_word_letters",
        "longest_word_syllables",
        "letters_per_word_sd",
        "syllables_per_word_sd",
        "words_over_12_letters_share",
        "letters_per_word",
        "syllables_per_word",
    ),
    "long_sentence": (
        "words",
        "types",
        "syllables",
        "letters",
        "words_per_sentence",
        "syllables_per_sentence",
        "letters_per_sentence",
        "mean_t_unit_length",
        "mean_clause_length",
        "clauses",
        "clauses_per_sentence",
        "noun_phrases",
        "noun_phrases_per_sentence",
        "prepositional_phrases",
        "prepositional_phrases_per_sentence",
    ),
    "nested_clauses": (
        "nested_clauses_per_sentence",
        "interrupting_clauses_per_sentence",
        "clause_depth",
        "clauses_per_t_unit",
        "dependent_clauses",
        "dependent_clauses_per_sentence",
        "dependent_clauses_per_clause",
        "dependent_clauses_per_t_unit",
        "mean_subject_verb_distance",
    ),
    "wide_verb_bracket": (
        "widest_verb_bracket",
        "mean_verb_bracket_width",
        "verb_brackets_per_clause",
        "separated_particles_per_clause",
        "longest_dependency",
        "mean_dependency_length",
    ),
    "passive": ("passives", "passives_per_sentence", "passives_per_clause", "passives_per_t_unit"),
    "subjunctive": (
        "subjunctive_clauses_per_sentence",
        "subjunctive_per_finite_verb",
        "subjunctive_per_word",
    ),
    "genitive_chain": (
        "chained_genitives_per_sentence",
        "genitive_modifiers_per_nominal",
        "genitive_per_noun",
        "genitive_per_word",
    ),
    "nominal_style": (
        "nominal_style_per_sentence",
        "nominalisations_per_nominal",
        "derived_nouns_per_noun",
        "derived_nouns_per_word",
        *(
            f"suffix_{suffix}_per_{base}"
            for suffix in ("ung", "ion", "heit", "keit")
            for base in ("word", "noun")
        ),
    ),
    "participle_attribute": (
        "extended_participles_per_sentence",
        "extended_participle_words_per_sentence",
        "participle_modifiers_per_nominal",
    ),
    "non_subject_prefield": ("non_subject_prefields_per_prefield", "object_prefields_per_prefield"),
}
