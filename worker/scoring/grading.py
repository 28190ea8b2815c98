"""From what each passage asks of its reader to a result: the text's words, grammar and levels."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from shared.model_files import model_version
from shared.result import ModelInfo, Result, ScoredSentence
from worker.parse.reading import Reading
from worker.patterns.inventory import Demands, explained_in, grammar_of, vocabulary_of
from worker.recall import Recall
from worker.scoring.assessment import Assessment
from worker.scoring.legibility import Legibility
from worker.scoring.levels import LevelScale, passage_level
from worker.scoring.summary import summarise

_SENTENCES = TypeAdapter(list[ScoredSentence])


def grade(
    reading: Reading,
    assessed: Sequence[Assessment],
    fragments: Sequence[Demands],
    scale: LevelScale,
    glosses: Recall[str | None],
    legibility: Recall[Legibility],
) -> Result:
    """`assessed` and `fragments` go with the reading's sentences and fragments."""
    placed = list(zip(assessed, reading.sentences, strict=True))
    by_start = {each.start: each for each in map(Demands.at, fragments, reading.fragments)}
    passages = [*(each.demands.at(place) for each, place in placed), *by_start.values()]
    passages.sort(key=lambda passage: passage.start)
    vocabulary = vocabulary_of(passages, reading.text, glosses)
    explained = explained_in(vocabulary)
    sentences = _SENTENCES.validate_python(
        each.at(place, each.level_where(explained, scale)) for each, place in placed
    )
    for passage in reading.skipped:
        if passage.start in by_start:
            passage.level = passage_level(by_start[passage.start], explained)
    return Result(
        text=reading.text,
        model=ModelInfo(version=model_version(), parser=reading.parser),
        summary=summarise(sentences, reading.skipped, passages, explained, scale, legibility),
        sentences=sentences,
        skipped=reading.skipped,
        vocabulary=vocabulary,
        grammar=grammar_of(passages),
    )
