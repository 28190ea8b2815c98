"""Short sentences with model-labelled ratings, which steady the default model where the corpus is silent."""

from pathlib import Path

from worker.training.textcomplexity import RatedSentence

# An estimate counts for as much as this many learners' votes; a rated sentence has about ten.
_VOTES = 2


def short_sentences() -> list[RatedSentence]:
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [
        RatedSentence(-number, "", text, float(rating), float(rating), _VOTES)
        for number, (rating, text) in enumerate(rows, 1)
    ]
