"""The twelve perplexities of Hancke et al. (2012): easy and difficult text, words and mixed, three orders."""

from functools import cache
from pathlib import Path

import numpy as np

from shared.model_files import MODELS
from worker.derived import Arrays, derived_arrays
from worker.features import ngrams
from worker.features.declaration import Feature, Floats, Formula
from worker.features.ngrams import BOUNDARY, UNSEEN, Ids, Ngrams, smoothed
from worker.features.tally import Bundle
from worker.features.tokens import TokenValues, token_sums, tokens_of
from worker.german.word_classes import TAG_IDS, TAGS

LANGUAGE_MODELS_FILE = "language_models.npz"
# All numbers are one word, whose key is empty.
NUMBER = 2
FIRST_WORD = 3
# The mixed models number the tags first and then the words that they keep.
FIRST_TAG = 2
FIRST_KEPT = FIRST_TAG + len(TAGS)

_KINDS = {"word": "word", "mixed": "mixed word and tag"}
_ORDERS = ("unigram", "bigram", "trigram")
_LEVELS = {"easy": "children's lexicons", "difficult": "Wikipedia"}
_MODELS = [(kind, order, level) for kind in _KINDS for order in _ORDERS for level in _LEVELS]


def read_language_models(file: Path) -> Arrays:
    """What `LanguageModels` reads, from the file of counts."""
    with np.load(file) as stored:
        table = dict(stored)
    arrays = {"keys": table["keys"], "kept": table["kept"].astype(np.int64)}
    for kind in _KINDS:
        arrays |= {f"{kind}_{name}": array for name, array in smoothed(_of_kind(table, kind)).items()}
    return arrays


def _of_kind(arrays: Arrays, kind: str) -> Arrays:
    return {name.removeprefix(f"{kind}_"): array for name, array in arrays.items() if name.startswith(kind)}


class LanguageModels:
    def __init__(self, arrays: Arrays) -> None:
        keys = ["", *arrays["keys"].tobytes().decode().split("\n")]
        self.ids = dict(zip(keys, range(NUMBER, NUMBER + len(keys)), strict=True))
        self._kept: Ids = arrays["kept"]
        self._word, self._mixed = (Ngrams(_of_kind(arrays, kind)) for kind in _KINDS)

    def surprisals(self, words: Ids, tags: Ids) -> Floats:
        """The twelve models by positions, in nats. The first position is a boundary and has none."""
        by_model = [
            self._word.probabilities(words),
            self._mixed.probabilities(mixed_ids(words, tags, self._kept)),
        ]
        return -np.log(np.array(by_model).reshape(len(_MODELS), -1))


def mixed_ids(words: Ids, tags: Ids, kept: Ids) -> Ids:
    """`kept` has each word's id in the mixed models, or UNSEEN if its tag stands for it."""
    ids = kept[words]
    return np.where(ids == UNSEEN, FIRST_TAG + tags, ids)


@cache
def language_models() -> LanguageModels:
    file = MODELS / LANGUAGE_MODELS_FILE
    sources = [file, Path(__file__), Path(ngrams.__file__)]
    return LanguageModels(derived_arrays("language-models", sources, lambda: read_language_models(file)))


def _surprisals(bundle: Bundle) -> TokenValues:
    """Marks are passed over. A gap or a formula is an unseen word to what follows, and is not scored."""
    tokens, models = bundle.view(tokens_of), language_models()
    word_ids = np.array([models.ids.get(word.key, UNSEEN) for word in tokens.words], dtype=np.int64)
    is_placeholder = tokens["is_placeholder"] == 1
    word_ids[is_placeholder] = UNSEEN
    (read,) = (tokens["tag"] != TAG_IDS["MARK"]).nonzero()

    # One sequence for the bundle, with a boundary before, between and after the sentences.
    places = np.arange(len(read)) + tokens.sentence_numbers[read]
    words = np.full(len(read) + len(tokens.starts) + 1, BOUNDARY)
    tags = np.zeros_like(words)
    words[places + 1], tags[places + 1] = word_ids[read], tokens["tag"][read]
    surprisals = np.vstack([models.surprisals(words, tags), np.ones(len(words) - 1)])

    values = np.zeros((len(surprisals), len(word_ids)))
    values[:, read] = surprisals.take(places, axis=1)
    values[:, is_placeholder] = 0
    # The end of a sentence is predicted too, and put down to its last token.
    values[:, tokens.starts + tokens.lengths - 1] += surprisals[:, words[1:] == BOUNDARY]
    return values


def _perplexity(surprisal: Floats, predictions: Floats) -> Floats:
    return np.exp(surprisal / predictions)


COUNTERS = (
    token_sums(
        (*(f"{level}_{kind}_{order}_surprisal" for kind, order, level in _MODELS), "predictions"), _surprisals
    ),
)

FEATURES = tuple(
    Feature(
        f"{level}_{kind}_{order}_perplexity",
        "language_model",
        f"Perplexity under a {_KINDS[kind]} {order} model of {level} text, with Kneser-Ney smoothing.",
        "Hancke et al. 2012",
        Formula(_perplexity, f"{level}_{kind}_{order}_surprisal", "predictions"),
        f"Counted from {_LEVELS[level]}, not from news. Marks are left out."
        + (" Unknown words are scored as rare, not skipped." if kind == "word" else ""),
        ("LM",),
    )
    for kind, order, level in _MODELS
)
