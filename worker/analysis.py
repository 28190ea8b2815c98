"""The whole analysis. The task and `lesbar analyze` both call it."""

import gc
import math
from collections import defaultdict
from collections.abc import Callable, Sequence

from shared.errors import InputError
from shared.result import FeatureValues, Level, Result
from shared.settings import Settings
from shared.target import Target, set_target
from worker.extract.blocks import Source
from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary
from worker.features.tally import Bundle
from worker.group import Group, Models
from worker.memo import Memo
from worker.parse.parsers import load_parser
from worker.parse.reading import Reading
from worker.reader import skim

# Each sentence has some 750 features.
MAX_SENTENCES_WITH_FEATURES = 3_000

_OBJECTS_BETWEEN_COLLECTIONS = 250_000
# With a misspelling and an English sentence, so that their tables load too.
_WARM_UP = "Die Kinder, die gestern angekommen sind, werden heute vom Hausmeistr begrüßt. Good morning!"


class Analyzer:
    """Holds the parser and the models, which take seconds to load."""

    def __init__(self, settings: Settings, *, warm_up: bool = True) -> None:
        self._models = Models(load_parser(settings))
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
        reading = skim(source, self._models.parser, memo, lambda: progress(0), sized)
        return self._results([reading], target_level, features, progress, memo)[0]

    def analyze_together(
        self, sources: Sequence[Source], *, target_level: Target | Level | None = None, features: bool = False
    ) -> list[Result]:
        """The same results as one at a time, sooner. For a few short texts: one that is refused fails all."""
        readings = [skim(source, self._models.parser, Memo()) for source in sources]
        by_habits: dict[object, list[int]] = defaultdict(list)
        for number, reading in enumerate(readings):
            by_habits[reading.late_parser and reading.late_parser.habits].append(number)
        results: dict[int, Result] = {}
        for numbers in by_habits.values():
            alike = [readings[number] for number in numbers]
            results |= zip(
                numbers, self._results(alike, target_level, features, lambda _: None, Memo()), strict=True
            )
        return [results[number] for number in range(len(sources))]

    def _results(
        self,
        readings: Sequence[Reading],
        target_level: Target | Level | None,
        features: bool,
        progress: Callable[[float], None],
        memo: Memo,
    ) -> list[Result]:
        if features and any(len(reading.sentences) > MAX_SENTENCES_WITH_FEATURES for reading in readings):
            raise InputError(
                "too_long_for_features",
                f"Features are exported for at most {MAX_SENTENCES_WITH_FEATURES:,} sentences at a time. "
                "Send the text in parts, or ask without features.",
            )
        group = Group(readings, self._models, memo)
        results = group.results(progress)
        for number, result in enumerate(results):
            if features and result.sentences:
                self._add_features(group.whole(number), result)
            set_target(result, target_level)
        return results

    def _add_features(self, document: Bundle, result: Result) -> None:
        for sentence, values in zip(result.sentences, self._catalogue.of_sentences(document), strict=True):
            sentence.features = self._named(values)
        result.summary.features = self._named(self._catalogue.of_document(document))

    def _named(self, values: Floats) -> FeatureValues:
        named = zip(self._catalogue.names, values.round(6).tolist(), strict=True)
        return {name: None if math.isnan(value) else value for name, value in named}
