"""The whole analysis, stage by stage. The task and `lesbar analyze` both call it."""

import gc
import math
from collections.abc import Callable, Sequence
from statistics import fmean

from pydantic import TypeAdapter

from shared.errors import InputError
from shared.model_files import MODELS, model_version
from shared.result import FeatureValues, Level, ModelInfo, Result, ScoredSentence
from shared.settings import Settings
from shared.target import Target, set_target
from worker.extract.blocks import Source
from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary, in_bundles
from worker.features.tally import Bundle, structures
from worker.grammar.structure import Structure
from worker.memo import Memo
from worker.parse.parsers import load_parser
from worker.parse.reading import PlacedSentence, Reading
from worker.patterns import find_patterns
from worker.patterns.inventory import Demands, demands_of, explained_in, grammar_of, vocabulary_of
from worker.reader import fragment_key, read
from worker.rewrites.offers import Judged, Proposal, offers_for, proposal_for
from worker.scoring import audience
from worker.scoring.assessment import Assessment, Assessor, Rating
from worker.scoring.levels import LevelScale, passage_level
from worker.scoring.linear import LinearModel
from worker.scoring.summary import summarise

# Each sentence has some 750 features.
MAX_SENTENCES_WITH_FEATURES = 3_000

_READING_SHARE = 0.6
_OBJECTS_BETWEEN_COLLECTIONS = 250_000
_SENTENCES = TypeAdapter(list[ScoredSentence])
# With a misspelling and an English sentence, so that their tables load too.
_WARM_UP = "Die Kinder, die gestern angekommen sind, werden heute vom Hausmeistr begrüßt. Good morning!"


def find_demands(places: Sequence[PlacedSentence]) -> list[Demands]:
    """Grammar and patterns, for passages that need no score."""
    analysed = ((place, Structure(place.sentence)) for place in places)
    return [
        demands_of(structure, find_patterns(structure), place.stem).at(place) for place, structure in analysed
    ]


class Analyzer:
    """Holds the parser and the models, which take seconds to load."""

    def __init__(self, settings: Settings, *, warm_up: bool = True) -> None:
        self._parser = load_parser(settings)
        self._assessor = Assessor(MODELS)
        self._levels = LevelScale.load(MODELS)
        self._audience = LinearModel.load(MODELS / audience.FILE)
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
        memo: Memo | None = None,
    ) -> Result:
        """`progress` gets the share done between batches, and `sized` the text's length. Both may raise.

        `memo` saves work and never changes the result. Afterwards it holds this analysis.
        """
        memo = memo or Memo()
        reading = read(source, self._parser, lambda share: progress(share * _READING_SHARE), sized, memo)
        if features and len(reading.sentences) > MAX_SENTENCES_WITH_FEATURES:
            raise InputError(
                "too_long_for_features",
                f"Features are exported for at most {MAX_SENTENCES_WITH_FEATURES:,} sentences at a time. "
                "Send the text in parts, or ask without features.",
            )
        document = Bundle([placed.sentence for placed in reading.sentences])

        def assess(positions: list[int]) -> list[Assessment]:
            reading.parse((wanted := document.part(positions)).sentences)
            done: list[Assessment] = []
            for bundle in in_bundles(wanted):
                done += self._assessor.assess(bundle)
                progress(_READING_SHARE + (1 - _READING_SHARE) * len(done) / len(positions))
            return done

        assessed = memo.sentences.many([sentence.text for sentence in document.sentences], assess)
        result = self._grade(reading, assessed, memo)
        self._rewrite(result, reading, document, assessed, memo)
        if assessed:
            result.summary.formulas = self._assessor.formulas_of_text(assessed)
        if result.summary.level:
            result.summary.p_adult = self._p_adult(reading, document, assessed, memo)
        if features and assessed:
            reading.parse(document.sentences)
            self._add_features(document, result)
        set_target(result, target_level)
        return result

    def _grade(self, reading: Reading, assessed: list[Assessment], memo: Memo) -> Result:
        """Lists the words and grammar, and gives each passage and the whole text a level."""
        found = memo.fragments.many(
            list(map(fragment_key, reading.fragments)),
            lambda missing: find_demands([reading.fragments[position] for position in missing]),
        )
        fragments = {each.start: each for each in map(Demands.at, found, reading.fragments)}
        demands = [each.demands.at(place) for each, place in zip(assessed, reading.sentences, strict=True)]
        passages = sorted([*demands, *fragments.values()], key=lambda passage: passage.start)
        vocabulary = vocabulary_of(passages, reading.text, memo.glosses)
        explained = explained_in(vocabulary)
        sentences = _SENTENCES.validate_python(
            [
                each.at(place, self._levels.sentence_level(each, explained))
                for each, place in zip(assessed, reading.sentences, strict=True)
            ]
        )
        for passage in reading.skipped:
            if passage.start in fragments:
                passage.level = passage_level(fragments[passage.start], explained)
        return Result.model_validate(
            {
                "text": reading.text,
                "model": ModelInfo(version=model_version(), parser=reading.parser),
                "summary": summarise(
                    sentences, reading.skipped, passages, explained, self._levels, memo.legibility
                ),
                "sentences": sentences,
                "skipped": reading.skipped,
                "vocabulary": vocabulary,
                "grammar": grammar_of(passages),
            }
        )

    def _rewrite(
        self, result: Result, reading: Reading, document: Bundle, assessed: list[Assessment], memo: Memo
    ) -> None:
        explained = {entry.lemma for entry in result.vocabulary if entry.explained}
        trees = document.sentences

        def propose(position: int, turn: int) -> Proposal | None:
            tree, following = trees[position], trees[position + 1].text if position + 1 < len(trees) else ""

            def anew() -> Proposal | None:
                reading.parse([tree])
                # A long text does not keep its structures.
                kept = document.view(structures)[position] if document.has_view(structures) else None
                return proposal_for(
                    tree, kept or Structure(tree), assessed[position].demands, following, turn
                )

            return memo.proposals.one(f"{turn}{tree.text}\n{following}", anew)

        def judge(texts: list[str]) -> list[Judged]:
            def rate(missing: list[int]) -> list[Rating]:
                return self._assessor.rate(Bundle(self._parser.parse([texts[at] for at in missing])))

            return [
                Judged(each.demands, each.score, self._levels.sentence_level(each, explained))
                for each in memo.rewritten.many(texts, rate)
            ]

        originals = [
            Judged(each.demands, each.score, sentence.level or "A1")
            for each, sentence in zip(assessed, result.sentences, strict=True)
        ]
        for position, offers in offers_for(originals, propose, judge).items():
            result.sentences[position].rewrites = offers

    def _p_adult(self, reading: Reading, document: Bundle, assessed: list[Assessment], memo: Memo) -> float:
        excerpts = list(map(document.part, audience.excerpts([each.tokens for each in assessed])))

        def anew(missing: list[int]) -> list[float]:
            sentences = [sentence for at in missing for sentence in excerpts[at].sentences]
            memo.restore_trees(sentences)
            reading.parse(sentences)
            return [audience.p_adult_of_excerpt(self._audience, excerpts[at]) for at in missing]

        keys = ["\n".join(sentence.text for sentence in excerpt.sentences) for excerpt in excerpts]
        chances = memo.excerpts.many(keys, anew)
        # An edit anywhere can move an excerpt by a sentence.
        memo.keep_trees(sentence for excerpt in excerpts for sentence in excerpt.sentences)
        return round(fmean(chances), 6)

    def _add_features(self, document: Bundle, result: Result) -> None:
        for sentence, values in zip(result.sentences, self._catalogue.of_sentences(document), strict=True):
            sentence.features = self._named(values)
        result.summary.features = self._named(self._catalogue.of_document(document))

    def _named(self, values: Floats) -> FeatureValues:
        named = zip(self._catalogue.names, values.round(6).tolist(), strict=True)
        return {name: None if math.isnan(value) else value for name, value in named}
