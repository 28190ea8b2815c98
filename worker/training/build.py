"""Rebuilding the files of models/, each part from the corpora and the parts before it."""

from collections.abc import Callable
from pathlib import Path

from worker.parse.sentence import Parser
from worker.scoring import audience
from worker.scoring.default_model import DefaultModel
from worker.scoring.sentences import paper_model_file
from worker.scoring.sketch import Sketch
from worker.training.audience import fit_audience_model, measure_excerpts
from worker.training.levels import fit_level_scale, measure_texts, own_passages
from worker.training.nouns import build_noun_table
from worker.training.sentence_models import Ratings, fit_default_model, fit_paper_model
from worker.training.sketch import fit_sketch
from worker.training.word_tables import build_word_tables


def _nouns(data: Path, parser: Parser, folder: Path) -> None:
    build_noun_table(folder)


def _sketch(data: Path, parser: Parser, folder: Path) -> None:
    fit_sketch(data, parser).save(folder)


def _sentences(data: Path, parser: Parser, folder: Path) -> None:
    ratings = Ratings.read(data, parser)
    fit_default_model(ratings, ratings.rated, Sketch.load(folder)).save(folder)
    for name in ("complexity", "length"):
        fit_paper_model(ratings, ratings.rated, name).linear.save(paper_model_file(folder, name))


def _levels(data: Path, parser: Parser, folder: Path) -> None:
    fit_level_scale(measure_texts(own_passages(), parser, DefaultModel.load(folder))).save(folder)


def _audience(data: Path, parser: Parser, folder: Path) -> None:
    fit_audience_model(measure_excerpts(data, parser)).save(folder / audience.FILE)


BUILDERS: dict[str, Callable[[Path, Parser, Path], None]] = {
    "nouns": _nouns,
    "tables": build_word_tables,
    "sketch": _sketch,
    "sentences": _sentences,
    "levels": _levels,
    "audience": _audience,
}
