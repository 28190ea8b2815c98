"""Word levels against the votes of readers of German as a foreign language (Yimam et al. 2017)."""

import csv
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from shared.result import LEVELS
from worker.german.graded_words import Grade
from worker.grammar.structure import Structure
from worker.parse.sentence import Parser
from worker.patterns.graded import grade_of
from worker.training.report import Report, Table, number, percent
from worker.training.statistics import spearman


def evaluate_words(data: Path, parser: Parser) -> Report:
    """On the targets of one word that Lesbar takes for vocabulary, which leaves out names."""
    rows = [
        row
        for file in sorted((data / "cwi2018").glob("*.tsv"))
        for row in csv.reader(file.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    ]
    texts = list(dict.fromkeys(row[1] for row in rows))
    structures = dict(zip(texts, map(Structure, parser.parse(texts)), strict=True))
    targets = []
    for _, text, start, _, target, _, asked, _, marked, *_ in rows:
        tree = structures[text].tree
        for token, word in zip(tree.tokens, structures[text].words, strict=True):
            if (token.start, token.form) == (int(start), target) and isinstance(
                grade := grade_of(token, word, tree), Grade
            ):
                targets.append((grade.rank, word.lemma_zipf, int(marked) / int(asked)))
    ranks, zipf, votes = np.array(targets).T
    # Frequency in as many bands as there are levels, of the same sizes.
    bands = np.sort(ranks)[(-zipf).argsort(kind="stable").argsort()]
    figures = {
        name: {"auc": float(roc_auc_score(votes > 0, values)), "spearman": spearman(values, votes)}
        for name, values in (("level", ranks), ("frequency in five bands", bands), ("frequency", -zipf))
    }
    comparison = Table(
        f"{len(targets):,} words in context: did a non-native reader find it hard?",
        ["Predictor", "AUC", "Spearman with the share of votes"],
        [[name, *map(number, row.values())] for name, row in figures.items()],
    )
    by_level = Table(
        "Share of the words of each level that one of them found hard",
        LEVELS,
        [[percent(float(np.mean(votes[ranks == rank] > 0))) for rank in range(len(LEVELS))]],
    )
    return Report(figures, [comparison, by_level])
