"""The whole analysis, stage by stage. The task and `lesbar analyze` both call it."""

import gc
import math
from collections.abc import Callable, Sequence

import numpy as np

from shared.errors import InputError
from shared.model_files import MODELS, model_version
from shared.result import FeatureValues, Formulas, Level, ModelInfo, Result, ScoredSentence, Summary
from shared.settings import Settings
from shared.target import set_target
from worker.extract.blocks import Source
from worker.extract.formats import extract
from worker.features.catalogue import BY_NAME, COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary, in_bundles
from worker.features.patterns import findings
from worker.features.tally import Bundle
from worker.grammar.fragments import is_sentence
from worker.parse.conllu import is_conllu, read_conllu_file
from worker.parse.parsers import load_parser
from worker.parse.reading import PlacedSentence, Reading, lay_out, parser_batches
from worker.parse.sentence import Parser
from worker.patterns.inventory import grammar_of
from worker.scoring import audience
from worker.scoring.default_model import DefaultModel
from worker.scoring.levels import FEWEST_SENTENCES, FEWEST_WORDS, LevelScale
from worker.scoring.linear import LinearModel
from worker.scoring.profile import histogram_of, profile_of
from worker.scoring.reasons import Explainer
from worker.segment.prose import segment, settle

# Each sentence has some 750 features.
MAX_SENTENCES_WITH_FEATURES = 3_000

_READING_SHARE = 0.6
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_FORMULAS = tuple(Formulas.model_fields)
_WARM_UP = "Die Kinder, die gestern angekommen sind, werden heute vom Hausmeister begrüßt. Good morning!"


def read(
    source: Source,
    parser: Parser,
    progress: Callable[[float], None] = lambda share: None,
    sized: Callable[[int], None] = lambda characters: None,
) -> Reading:
    """The first stages: extract, segment and parse."""
    if is_conllu(source):
        sized(len(source.content) // 10)
        return read_conllu_file(source.content)
    blocks = extract(source, lambda: progress(0))
    text, starts = lay_out(blocks)
    sized(len(text))
    units = segment(blocks)
    reading = Reading(text, parser.name)
    for batch in parser_batches(units):
        wanted = [blocks[unit.block].text[unit.start : unit.end] for unit in batch if unit.kind is None]
        trees = iter(parser.parse(wanted) if wanted else ())
        for found in batch:
            block, tree = blocks[found.block], next(trees) if found.kind is None else None
            for unit in settle(found, block.text, bool(tree and is_sentence(tree, found.needs))):
                reading.add(unit, block, starts[unit.block], tree)
        progress(1.0 if batch[-1] is units[-1] else (starts[batch[-1].block] + batch[-1].end) / len(text))
    return reading


class Analyzer:
    """Holds the parser and the models, which take seconds to load."""

    def __init__(self, settings: Settings) -> None:
        self._parser = load_parser(settings)
        self._sentences = DefaultModel.load(MODELS)
        self._explainer = Explainer(self._sentences)
        self._levels = LevelScale.load(MODELS)
        self._audience = LinearModel.load(MODELS / audience.FILE)
        self._counts = Formulary([BY_NAME[name] for name in ("words", "syllables", *_FORMULAS)], COUNTERS)
        self._catalogue = Formulary(FEATURES, COUNTERS)
        # Tables load on first use. Loaded now, they are shared with every process forked later.
        self.analyze(Source(_WARM_UP * 3))
        # Tokens and trees die by reference count. Looking for cycles among them, and again and again among
        # the models, took a twentieth of the time and grew faster than the text.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def analyze(
        self,
        source: Source,
        *,
        target_level: Level | None = None,
        features: bool = False,
        progress: Callable[[float], None] = lambda share: None,
        sized: Callable[[int], None] = lambda characters: None,
    ) -> Result:
        """`progress` gets the share done between batches, and `sized` the text's length. Both may raise."""
        reading = read(source, self._parser, lambda share: progress(share * _READING_SHARE), sized)
        if features and len(reading.sentences) > MAX_SENTENCES_WITH_FEATURES:
            raise InputError(
                "too_long_for_features",
                f"Features are exported for at most {MAX_SENTENCES_WITH_FEATURES:,} sentences at a time. "
                "Send the text in parts, or ask without features.",
            )
        document = Bundle([placed.sentence for placed in reading.sentences])
        sentences: list[ScoredSentence] = []
        tallies, found = [], []
        for bundle in in_bundles(document):
            found += bundle.view(findings)
            tallies.append(self._counts.tally(bundle))
            places = reading.sentences[len(sentences) : len(sentences) + len(bundle.sentences)]
            sentences += self._score(bundle, places, self._counts.apply(tallies[-1]))
            progress(_READING_SHARE + (1 - _READING_SHARE) * len(sentences) / len(reading.sentences))
        summary = self._summarise(document, sentences, tallies)
        if features and sentences:
            self._add_features(document, sentences, summary)
        result = Result(
            text=reading.text,
            model=ModelInfo(version=model_version(), parser=reading.parser),
            summary=summary,
            sentences=sentences,
            skipped=reading.skipped,
            grammar=grammar_of(reading.sentences, found),
        )
        set_target(result, target_level)
        return result

    def _score(
        self, bundle: Bundle, places: Sequence[PlacedSentence], counts: Floats
    ) -> list[ScoredSentence]:
        inputs = self._sentences.read(bundle)
        scores = self._sentences.score(inputs.vectors)
        numbers = np.column_stack([scores, *self._sentences.intervals(scores), counts])
        explained = self._explainer.reasons(bundle, inputs, scores, [place.start for place in places])
        return [
            ScoredSentence(
                text=place.sentence.text,
                start=place.start,
                end=place.start + len(place.sentence.text),
                block=place.block,
                page=place.page,
                words=words,
                syllables=syllables,
                score=score,
                interval=(low, high),
                reasons=its_reasons,
                formulas=_formulas(formulas),
            )
            for place, its_reasons, (score, low, high, words, syllables, *formulas) in zip(
                places, explained, numbers.round(4).tolist(), strict=True
            )
        ]

    def _summarise(self, document: Bundle, sentences: list[ScoredSentence], tallies: list[Floats]) -> Summary:
        scores = np.array([sentence.score for sentence in sentences])
        summary = Summary(
            sentences=len(sentences),
            words=sum(sentence.words for sentence in sentences),
            syllables=sum(sentence.syllables for sentence in sentences),
            score=None,
            histogram=histogram_of(scores),
            level=None,
            level_probabilities=None,
            level_reason="too_little_text" if sentences else "no_prose",
            p_adult=None,
            formulas=None,
            barrier_thresholds=self._levels.barrier_thresholds,
        )
        if not sentences:
            return summary
        summary.score = profile_of(scores)
        # The formulas read only columns that add up.
        _, _, *formulas = (
            self._counts.apply(np.vstack(tallies).sum(axis=0, keepdims=True))[0].round(4).tolist()
        )
        summary.formulas = _formulas(formulas)
        if summary.sentences >= FEWEST_SENTENCES and summary.words >= FEWEST_WORDS:
            summary.level = self._levels.level(summary.score)
            summary.level_probabilities = self._levels.probabilities(summary.score)
            summary.level_reason = None
            summary.p_adult = round(audience.p_adult(self._audience, document), 6)
        return summary

    def _add_features(self, document: Bundle, sentences: list[ScoredSentence], summary: Summary) -> None:
        for sentence, values in zip(sentences, self._catalogue.of_sentences(document), strict=True):
            sentence.features = self._named(values)
        summary.features = self._named(self._catalogue.of_document(document))

    def _named(self, values: Floats) -> FeatureValues:
        named = zip(self._catalogue.names, values.round(6).tolist(), strict=True)
        return {name: None if math.isnan(value) else value for name, value in named}


def _formulas(values: list[float]) -> Formulas:
    return Formulas(**dict(zip(_FORMULAS, values, strict=True)))
