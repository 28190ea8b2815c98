"""The words that negate."""

from worker.german.word_set import word_set

NEGATIVE_ARTICLES = word_set("kein keine keinen keinem keiner keines")
NEGATIONS = NEGATIVE_ARTICLES | word_set("""
    nicht nichts mitnichten nie niemals nimmer niemand niemanden niemandem niemandes weder
    keins keinerlei keinesfalls keineswegs nirgends nirgendwo nirgendwohin nirgendwoher nirgendhin nirgendher
""")
# 'kaum' denies nothing outright, but turns a modal or an idiom as a negation does.
NEAR_NEGATIONS = NEGATIONS | {"kaum"}
