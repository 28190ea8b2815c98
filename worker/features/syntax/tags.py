"""Classes of STTS tags and of Universal Dependencies relations, without their subtypes."""

# Rules read at most this many letters from the end of a word, which also bounds their caches.
LONGEST_WORD = 40

FINITE = frozenset({"VVFIN", "VAFIN", "VMFIN", "VVIMP", "VAIMP"})
INFINITIVES = frozenset({"VVINF", "VAINF", "VMINF", "VVIZU"})
PARTICIPLES = frozenset({"VVPP", "VAPP", "VMPP"})
NON_FINITE = INFINITIVES | PARTICIPLES
VERBS = FINITE | NON_FINITE

NOUNS = frozenset({"NN", "NE"})
# Pronouns that stand for a noun phrase. Reflexives belong to their verb.
PRONOUNS = frozenset({"PPER", "PDS", "PIS", "PPOSS", "PRELS", "PWS"})
NOMINALS = NOUNS | PRONOUNS

RELATIVE_PRONOUNS = frozenset({"PRELS", "PRELAT"})
W_WORDS = frozenset({"PWS", "PWAT", "PWAV"})
PREPOSITIONS = frozenset({"APPR", "APPRART"})
ADPOSITIONS = PREPOSITIONS | {"APPO", "APZR"}

SUBJECTS = frozenset({"nsubj", "csubj"})
OBJECTS = frozenset({"obj", "iobj"})
# What the noun of 'Er ist ein guter Freund von mir' governs as a noun, not as the clause's predicate.
INSIDE_PHRASE = frozenset(
    {"det", "amod", "nmod", "nummod", "appos", "acl", "flat", "compound", "fixed", "case"}
)
