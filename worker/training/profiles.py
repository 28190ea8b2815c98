"""The 2022 paper's second study, with Lexica's three levels in place of Spotlight-DE's."""

import random
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from worker.features.declaration import Floats
from worker.features.tally import Bundle
from worker.parse.sentence import Parser
from worker.scoring.profile import histogram_of
from worker.scoring.sentences import ModelName, shipped_model
from worker.training.corpus import with_progress
from worker.training.klexikon import is_table_topic
from worker.training.lexica import read_lexica
from worker.training.report import Report, Table, number, p_value, percent
from worker.training.statistics import effect

_LEVELS = ("easy", "medium", "advanced")
_SOURCES = ("MiniKlexikon", "Klexikon", "Wikipedia")
_MODELS: tuple[ModelName, ...] = ("complexity", "default")
_OPENING = 10
_HEATMAP_ARTICLES = 175
# Cohen's d for easy-medium, easy-advanced and medium-advanced. For the maxima the paper names
# medium-advanced twice; its moderate effect is taken here as that of easy-medium.
_PUBLISHED = {"all sentences": (-0.259, -0.435, -0.178), "article maximum": (-0.689, -2.05, -1.24)}
_PUBLISHED_HARD_SHARES = (0.141, 0.231, 0.30)

# For each level, each article's sentence scores.
Profiles = list[list[Floats]]


def evaluate_profiles(data: Path, parser: Parser, heatmap: Path | None = None) -> Report:
    profiles = _score_articles(data, parser)
    figures = {name: _compare(profiles[name]) for name in _MODELS}
    if heatmap:
        _draw(profiles["complexity"], heatmap)
    topics = len(profiles["default"][0])
    return Report({"topics": topics, "models": figures}, _tables(figures, topics))


def _score_articles(data: Path, parser: Parser) -> dict[ModelName, Profiles]:
    profiles: dict[ModelName, Profiles] = {name: [[] for _ in _LEVELS] for name in _MODELS}
    topics = [topic for topic in read_lexica(data) if not is_table_topic(topic.title)]
    for topic in with_progress(topics, "Scoring"):
        articles = [[text for paragraph in article for text in paragraph] for article in topic.levels]
        if all(articles):
            for level, article in enumerate(articles):
                bundle = Bundle(parser.parse(article))
                for name in _MODELS:
                    profiles[name][level].append(shipped_model(name).scores(bundle))
    return profiles


def _compare(profiles: Profiles) -> dict[str, Any]:
    sentences = [np.concatenate(articles) for articles in profiles]
    samples = {
        "all sentences": sentences,
        "article mean": [np.array([scores.mean() for scores in articles]) for articles in profiles],
        "article maximum": [np.array([scores.max() for scores in articles]) for articles in profiles],
        # A longer article has more chances of a hard sentence.
        "maximum of the first five": [
            np.array([scores[:5].max() for scores in articles]) for articles in profiles
        ],
    }
    return {
        "sentences": dict(zip(_LEVELS, map(len, sentences), strict=True)),
        "means": {name: [float(level.mean()) for level in levels] for name, levels in samples.items()},
        "effects": {
            name: {
                f"{_LEVELS[a]}-{_LEVELS[b]}": effect(levels[a], levels[b])
                for a, b in combinations(range(3), 2)
            }
            for name, levels in samples.items()
        },
        "bands": [[band.model_dump() for band in histogram_of(scores)] for scores in sentences],
        "share_from_4": [float(np.mean(scores >= 4)) for scores in sentences],
    }


def _tables(figures: dict[ModelName, dict[str, Any]], topics: int) -> list[Table]:
    paper_model = figures["complexity"]
    effects = [
        [
            name,
            pair,
            number(values["d"], 2),
            p_value(values["p"]),
            number(figures["default"]["effects"][name][pair]["d"], 2),
            number(published, 2),
        ]
        for name, pairs in paper_model["effects"].items()
        for (pair, values), published in zip(pairs.items(), _PUBLISHED.get(name, [None] * 3), strict=True)
    ]
    bands = [
        [f"{band[0]['low']} to {band[0]['high']}", *(percent(level["share"]) for level in band)]
        for band in zip(*paper_model["bands"], strict=True)
    ]
    header = [f"{level} ({source})" for level, source in zip(_LEVELS, _SOURCES, strict=True)]
    return [
        Table(
            "Scores by level, complexity model",
            ["Mean of", *header],
            [
                *(
                    [name, *(number(mean, 2) for mean in means)]
                    for name, means in paper_model["means"].items()
                ),
                ["(number of sentences)", *map(str, paper_model["sentences"].values())],
            ],
            f"{topics} topics that feed no word table. The paper's Spotlight-DE is not public. "
            "Lexica is written for children and adults, not for learners, and its levels lie further apart.",
        ),
        Table(
            "Effect sizes",
            ["Sample", "Levels", "d, complexity model", "p", "d, default model", "d, paper"],
            effects,
        ),
        Table(
            "Share of sentences in each band, complexity model",
            ["Band", *header],
            [
                *bands,
                ["4 and above", *map(percent, paper_model["share_from_4"])],
                ["4 and above, paper", *map(percent, _PUBLISHED_HARD_SHARES)],
            ],
        ),
    ]


def _draw(profiles: Profiles, file: Path) -> None:
    """The first sentences of equally many articles at each level."""
    openings = [[scores[:_OPENING] for scores in level if len(scores) >= _OPENING] for level in profiles]
    shown = min(_HEATMAP_ARTICLES, *map(len, openings))
    figure = Figure(figsize=(10, 5), layout="constrained")
    axes = figure.subplots(len(profiles), 1, sharex=True)
    for axis, articles, level, source in zip(axes, openings, _LEVELS, _SOURCES, strict=True):
        sample = np.array(random.Random(0).sample(articles, shown)).T
        extent = (0.5, shown + 0.5, _OPENING + 0.5, 0.5)
        cells = axis.imshow(sample, "magma_r", vmin=1, vmax=6, aspect="auto", extent=extent)
        axis.set(title=f"{level} ({source})", ylabel="Sentence", yticks=[1, 5, _OPENING])
    axes[-1].set_xlabel("Article")
    figure.colorbar(cells, ax=axes, label="Score")
    figure.savefig(file, dpi=100)
