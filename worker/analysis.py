"""The whole analysis, stage by stage. The task and `lesbar analyze` both call it."""

import gc
import math
from collections.abc import Callable, Sequence
from itertools import repeat

import numpy as np

from shared.errors import InputError
from shared.model_files import MODELS, model_version
from shared.patterns import REASONS
from shared.result import FeatureValues, Formulas, Level, ModelInfo, Result, ScoredSentence, Summary
from shared.settings import Settings
from shared.target import Target, set_target
from worker.extract.blocks import Source
from worker.extract.formats import extract
from worker.features.catalogue import BY_NAME, COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary, in_bundles
from worker.features.patterns import findings
from worker.features.tally import Bundle, structures
from worker.grammar.fragments import is_sentence
from worker.grammar.structure import Structure
from worker.parse.conllu import is_conllu, read_conllu_file
from worker.parse.parsers import load_parser
from worker.parse.reading import PlacedSentence, Reading, lay_out, parser_batches
from worker.parse.sentence import Parser
from worker.parse.typed import TypedTextParser
from worker.patterns import find_patterns
from worker.patterns.inventory import Demands, demands_of, grammar_of, vocabulary_of
from worker.rewrites.offers import Judged, add_rewrites
from worker.scoring import audience
from worker.scoring.default_model import DefaultModel
from worker.scoring.levels import LevelScale, passage_level
from worker.scoring.linear import LinearModel
from worker.scoring.reasons import Explainer
from worker.scoring.summary import summarise
from worker.segment.fragments import fragments_to_read
from worker.segment.prose import segment, settle

# Each sentence has some 750 features.
MAX_SENTENCES_WITH_FEATURES = 3_000

_READING_SHARE = 0.6
_FRAGMENTS_AT_ONCE = 500
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_FORMULAS = tuple(Formulas.model_fields)
# With a misspelling and an English sentence, so that their tables load too.
_WARM_UP = "Die Kinder, die gestern angekommen sind, werden heute vom Hausmeistr begrüßt. Good morning!"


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
    parser = TypedTextParser(parser, text)
    reading = Reading(text, parser.name)
    for batch in parser_batches(units):
        wanted = [blocks[unit.block].text[unit.start : unit.end] for unit in batch if unit.kind is None]
        trees = iter(parser.parse(wanted) if wanted else ())
        for found in batch:
            block, tree = blocks[found.block], next(trees) if found.kind is None else None
            for unit in settle(found, block.text, bool(tree and is_sentence(tree, found.needs))):
                reading.add(unit, block, starts[unit.block], tree)
        progress(1.0 if batch[-1] is units[-1] else (starts[batch[-1].block] + batch[-1].end) / len(text))
    fragments = list(fragments_to_read(text, reading.skipped))
    for first in range(0, len(fragments), _FRAGMENTS_AT_ONCE):
        part = fragments[first : first + _FRAGMENTS_AT_ONCE]
        for (passage, stem), tree in zip(
            part, parser.parse([stem + each.text for each, stem in part]), strict=True
        ):
            reading.fragments.append(
                PlacedSentence(tree, passage.start - len(stem), passage.block, passage.page, len(stem))
            )
        progress(1.0)
    return reading


def find_demands(places: Sequence[PlacedSentence], bundle: Bundle | None = None) -> list[Demands]:
    """The next stages: grammar and patterns. A bundle keeps what they find for the features."""
    if bundle is not None:
        return list(map(demands_of, places, bundle.view(structures), bundle.view(findings)))
    analysed = ((place, Structure(place.sentence)) for place in places)
    return [demands_of(place, structure, find_patterns(structure)) for place, structure in analysed]


class Analyzer:
    """Holds the parser and the models, which take seconds to load."""

    def __init__(self, settings: Settings, *, warm_up: bool = True) -> None:
        self._parser = load_parser(settings)
        self._sentences = DefaultModel.load(MODELS)
        self._explainer = Explainer(self._sentences)
        self._levels = LevelScale.load(MODELS)
        self._audience = LinearModel.load(MODELS / audience.FILE)
        self._counts = Formulary([BY_NAME[name] for name in ("words", "syllables", *_FORMULAS)], COUNTERS)
        self._catalogue = Formulary(FEATURES, COUNTERS)
        # Tables load on first use. Loaded now, they are shared with every process forked later.
        if warm_up:
            self.analyze(Source(_WARM_UP * 3))
        # Tokens and trees die by reference count. Looking for cycles among them, and again and again among
        # the models, took a twentieth of the time and grew faster than the text.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def analyze(
        self,
        source: Source,
        *,
        target_level: Target | Level | None = None,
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
        demands: list[Demands] = []
        tallies = []
        for bundle in in_bundles(document):
            places = reading.sentences[len(sentences) : len(sentences) + len(bundle.sentences)]
            demands += find_demands(places, bundle)
            tallies.append(self._counts.tally(bundle))
            sentences += self._score(bundle, places, self._counts.apply(tallies[-1]))
            progress(_READING_SHARE + (1 - _READING_SHARE) * len(sentences) / len(reading.sentences))
        result = self._grade(reading, sentences, demands)
        self._rewrite(result, document, demands)
        if sentences:
            result.summary.formulas = self._formulas_of_text(tallies)
        if result.summary.level:
            result.summary.p_adult = round(audience.p_adult(self._audience, document), 6)
        if features and sentences:
            self._add_features(document, sentences, result.summary)
        set_target(result, target_level)
        return result

    def _grade(self, reading: Reading, sentences: list[ScoredSentence], demands: list[Demands]) -> Result:
        """Lists the words and grammar, and gives each passage and the whole text a level."""
        fragments = {each.start: each for each in find_demands(reading.fragments)}
        passages = sorted([*demands, *fragments.values()], key=lambda passage: passage.start)
        vocabulary = vocabulary_of(passages, reading.text)
        explained = {entry.lemma for entry in vocabulary if entry.explained}
        for sentence, its_demands in zip(sentences, demands, strict=True):
            sentence.level = self._levels.sentence_level(
                sentence.score, its_demands, explained, has_reason=bool(sentence.reasons)
            )
        for passage in reading.skipped:
            if passage.start in fragments:
                passage.level = passage_level(fragments[passage.start], explained)
        return Result(
            text=reading.text,
            model=ModelInfo(version=model_version(), parser=reading.parser),
            summary=summarise(sentences, reading.skipped, passages, explained, self._levels),
            sentences=sentences,
            skipped=reading.skipped,
            vocabulary=vocabulary,
            grammar=grammar_of(passages),
        )

    def _rewrite(self, result: Result, document: Bundle, demands: list[Demands]) -> None:
        explained = {entry.lemma for entry in result.vocabulary if entry.explained}
        kept = document.view(structures) if document.has_view(structures) else repeat(None)
        originals = [
            Judged(parsed, its_demands, sentence.score, sentence.level or "A1", structure)
            for parsed, its_demands, sentence, structure in zip(
                document.sentences, demands, result.sentences, kept, strict=False
            )
        ]
        add_rewrites(result.sentences, originals, lambda texts: self._judge(texts, explained))

    def _judge(self, texts: list[str], explained: set[str]) -> list[Judged]:
        """The same stages again for the sentences of rewrites, as far as score and level need them."""
        bundle = Bundle(self._parser.parse(texts))
        demands = find_demands([PlacedSentence(parsed, 0, 0, None) for parsed in bundle.sentences], bundle)
        scores = self._sentences.scores(bundle).round(4).tolist()
        judged = []
        for parsed, asked, score, found in zip(
            bundle.sentences, demands, scores, bundle.view(findings), strict=True
        ):
            level = self._levels.sentence_level(
                score, asked, explained, has_reason=any(code in REASONS for code in found)
            )
            judged.append(Judged(parsed, asked, score, level))
        return judged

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

    def _formulas_of_text(self, tallies: list[Floats]) -> Formulas:
        """The formulas read only columns that add up."""
        total = np.vstack(tallies).sum(axis=0, keepdims=True)
        _, _, *formulas = self._counts.apply(total)[0].round(4).tolist()
        return _formulas(formulas)

    def _add_features(self, document: Bundle, sentences: list[ScoredSentence], summary: Summary) -> None:
        for sentence, values in zip(sentences, self._catalogue.of_sentences(document), strict=True):
            sentence.features = self._named(values)
        summary.features = self._named(self._catalogue.of_document(document))

    def _named(self, values: Floats) -> FeatureValues:
        named = zip(self._catalogue.names, values.round(6).tolist(), strict=True)
        return {name: None if math.isnan(value) else value for name, value in named}


def _formulas(values: list[float]) -> Formulas:
    return Formulas(**dict(zip(_FORMULAS, values, strict=True)))
