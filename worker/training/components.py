"""How well the parts below the features work: parser, sentence boundaries, syllables, compounds."""

import csv
from collections.abc import Sequence
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path

import numpy as np

from shared.settings import Settings
from worker.german.syllables import count_syllables
from worker.german.word_table import word_table
from worker.parse.foreign_trees import normalise
from worker.parse.parsers import load_parser
from worker.parse.sentence import ParsedSentence
from worker.parse.spacy.parser import SpacyParser
from worker.scoring.sentences import score_sentences
from worker.segment.sentences import split_sentences
from worker.training.compounds import measure_splits
from worker.training.gsd import gold_sentences
from worker.training.report import Report, Table, number, percent
from worker.training.textcomplexity import rated_sentences

Figures = dict[str, float]
# Rules and settings were chosen on the odd lines of the word lists.
_UNSEEN_LINES = slice(1, None, 2)
_CONTENT_WORDS = frozenset({"NOUN", "VERB", "AUX", "ADJ"})


def evaluate_components(data: Path, settings: Settings) -> Report:
    parser = load_parser(settings)
    gold = gold_sentences(data)
    texts = [sentence.text for sentence in gold]
    # Attachment judges our conversion; Stanza needs none.
    attachment = evaluate_attachment(gold, parser) if isinstance(parser, SpacyParser) else {}
    boundaries = evaluate_boundaries(texts, [rated.text for rated in rated_sentences(data)])
    syllables, compounds = (
        evaluate_syllables(data),
        asdict(measure_splits(data, word_table().parts, _UNSEEN_LINES)),
    )
    shift = evaluate_score_shift([normalise(sentence) for sentence in gold], parser.parse(texts))
    figures = {
        "parser": parser.name,
        "attachment": attachment,
        "segmentation": boundaries,
        "syllables": syllables,
        "compounds": compounds,
        "score_shift": shift,
    }
    trees = Table(
        f"{parser.name} on GSD dev, with gold tokens",
        ["Sentences", "UAS", "LAS", "UAS, words", "LAS, words", "UPOS", "Lemma", "With adverbs", "ß as ss"],
        [[name, *map(number, scores.values())] for name, scores in attachment.items()],
        "LAS is by main relation. The conversion's errors were read in the odd sentences only. "
        "Lemmas are those of nouns, verbs and adjectives; the last two columns add adverbs.",
    )
    rows = [
        ["Rated sentences that get split", percent(boundaries["rated_split"])],
        ["Boundaries in running GSD text: precision", percent(boundaries["precision"])],
        ["Boundaries in running GSD text: recall", percent(boundaries["recall"])],
        ["The same, after closing punctuation only", percent(boundaries["recall_after_punctuation"])],
        [f"Syllable counts of {syllables['words']:,} words", percent(syllables["accuracy"])],
        [f"Compounds of {compounds['compounds']:,} that get split", percent(compounds["found"])],
        ["Compounds that are cut where their last part begins", percent(compounds["head_cut"])],
        [
            f"Derived nouns of {compounds['derivations']:,} that keep their affix",
            percent(compounds["affix_kept"]),
        ],
        ["Scores on gold against parsed trees: mean change", number(shift["mean"])],
        ["Mean absolute change", number(shift["mean_absolute"])],
        ["95th percentile of the absolute change", number(shift["p95_absolute"])],
        ["Pearson correlation", number(shift["pearson"])],
    ]
    others = Table("Other components", ["Measure", "Result"], rows)
    return Report(figures, [trees, others] if attachment else [others])


def evaluate_attachment(gold: Sequence[ParsedSentence], parser: SpacyParser) -> dict[str, Figures]:
    spans = [[(token.start, token.end) for token in sentence.tokens] for sentence in gold]
    parsed = parser.parse_tokenised([sentence.text for sentence in gold], spans)
    parts = {"all": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}
    return {name: attachment_scores(gold[part], parsed[part]) for name, part in parts.items()}


def attachment_scores(gold: Sequence[ParsedSentence], parsed: Sequence[ParsedSentence]) -> Figures:
    pairs = [pair for a, b in zip(gold, parsed, strict=True) for pair in zip(a.tokens, b.tokens, strict=True)]
    heads = np.array([a.head == b.head for a, b in pairs])
    arcs = heads & [a.relation.partition(":")[0] == b.relation.partition(":")[0] for a, b in pairs]
    lemmas = [(a.lemma, b.lemma) for a, b in pairs if a.upos in _CONTENT_WORDS or a.upos == "ADV"]
    words = np.array([a.upos != "PUNCT" for a, _ in pairs])
    return {
        "uas": float(heads.mean()),
        "las": float(arcs.mean()),
        "uas_words": float(heads[words].mean()),
        "las_words": float(arcs[words].mean()),
        "upos": _share([a.upos == b.upos for a, b in pairs]),
        "lemma": _share([a.lemma.lower() == b.lemma.lower() for a, b in pairs if a.upos in _CONTENT_WORDS]),
        "lemma_with_adverbs": _share([a.lower() == b.lower() for a, b in lemmas]),
        "lemma_either_spelling": _share([a.casefold() == b.casefold() for a, b in lemmas]),
    }


def evaluate_boundaries(running: Sequence[str], single: Sequence[str]) -> Figures:
    """`running` is joined into one paragraph; each of `single` should stay whole."""
    text = " ".join(running)
    gold = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in running[:-1])}
    found = {end for _, end in split_sentences(text)[:-1]}
    marked = {
        end for end in gold if text[max(end - 6, 0) : end].rstrip("\"'“”«») ").endswith((".", "!", "?"))
    }
    return {
        "rated_split": _share([len(split_sentences(sentence)) > 1 for sentence in single]),
        "precision": _share([end in gold for end in found]),
        "recall": _share([end in found for end in gold]),
        "recall_after_punctuation": _share([end in found for end in marked]),
    }


def evaluate_syllables(data: Path) -> Figures:
    with (data / "syllables" / "_full_list.csv").open(encoding="utf-8", newline="") as file:
        words = list(csv.reader(file))[_UNSEEN_LINES]
    right = [count_syllables(word) == pieces.count("|") + 1 for word, pieces in words]
    return {"words": len(right), "accuracy": _share(right)}


def evaluate_score_shift(gold: Sequence[ParsedSentence], parsed: Sequence[ParsedSentence]) -> Figures:
    before, after = score_sentences(gold), score_sentences(parsed)
    return {
        "mean": float((after - before).mean()),
        "mean_absolute": float(abs(after - before).mean()),
        "p95_absolute": float(np.percentile(abs(after - before), 95)),
        "pearson": float(np.corrcoef(before, after)[0, 1]),
    }


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes)
