"""The whole analysis. The task and `lesbar analyze` both call it."""

import gc
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from shared.errors import InputError
from shared.result import FeatureValues, Level, Result
from shared.settings import Settings
from shared.target import Target, set_target
from worker.extract.blocks import Source
from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary
from worker.features.tally import Bundle
from worker.group import Group, Models, can_join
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
        reading = self._skim(source, features, memo, lambda: progress(0), sized)
        return self._results([reading], target_level, features, progress, memo)[0]

    def analyze_each(
        self, sources: Iterable[Source], *, target_level: Target | Level | None = None, features: bool = False
    ) -> Iterator[Result | Exception]:
        """In order, what `analyze` returns or raises for each. Short texts are faster this way."""
        waiting: list[Reading] = []
        for source in sources:
            try:
                reading = self._skim(source, features, Memo())
            except Exception as error:
                yield from self._together(waiting, target_level, features)
                waiting = []
                yield error
                continue
            if not can_join(reading, waiting):
                yield from self._together(waiting, target_level, features)
                waiting = []
            waiting.append(reading)
        yield from self._together(waiting, target_level, features)

    def _together(
        self, readings: Sequence[Reading], target_level: Target | Level | None, features: bool
    ) -> Sequence[Result | Exception]:
        try:
            return self._results(readings, target_level, features, lambda _: None, Memo()) if readings else []
        except Exception as error:
            if len(readings) == 1:
                return [error]
        # A fault on one text must not fail the others.
        return [self._together([reading], target_level, features)[0] for reading in readings]

    def _skim(
        self,
        source: Source,
        features: bool,
        memo: Memo,
        working: Callable[[], None] = lambda: None,
        sized: Callable[[int], None] = lambda characters: None,
    ) -> Reading:
        reading = skim(source, self._models.parser, memo, working, sized)
        if features and len(reading.sentences) > MAX_SENTENCES_WITH_FEATURES:
            raise InputError(
                "too_long_for_features",
                f"Features are exported for at most {MAX_SENTENCES_WITH_FEATURES:,} sentences at a time. "
                "Send the text in parts, or ask without features.",
            )
        return reading

    def _results(
        self,
        readings: Sequence[Reading],
        target_level: Target | Level | None,
        features: bool,
        progress: Callable[[float], None],
        memo: Memo,
    ) -> list[Result]:
        group = Group(readings, self._models, memo)
        results = group.results(progress)
        for number, result in enumerate(results):
            if features and result.sentences:
                self._add_features(group.whole(number), result)
            if target_level:
                set_target(result, target_level)
        return results

    def _add_features(self, document: Bundle, result: Result) -> None:
        for sentence, values in zip(result.sentences, self._catalogue.of_sentences(document), strict=True):
            sentence.features = self._named(values)
        result.summary.features = self._named(self._catalogue.of_document(document))

    def _named(self, values: Floats) -> FeatureValues:
        named = zip(self._catalogue.names, values.round(6).tolist(), strict=True)
        return {name: None if math.isnan(value) else value for name, value in named}
