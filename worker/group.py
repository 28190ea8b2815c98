"""The stages after reading, for one text or several at once. Each call of a model has a fixed cost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice, pairwise
from statistics import fmean

from shared.model_files import MODELS
from shared.result import Result
from worker.features.tally import Bundle, structures
from worker.memo import Memo
from worker.parse.reading import PlacedSentence, Reading, batches
from worker.parse.sentence import ParsedSentence, Parser
from worker.patterns.inventory import Demands, explained_in, find_demands
from worker.rewrites.offers import Judged, Proposal, offers_for, proposal_for, proposals_to_check
from worker.scoring import audience
from worker.scoring.assessment import Assessment, Assessor, Rating
from worker.scoring.grading import grade
from worker.scoring.levels import LevelScale
from worker.scoring.linear import LinearModel

_FEW_FRAGMENTS = 100
# A longer text's trees are dropped once they are assessed. The few that are needed again are parsed again.
_MOST_BATCHES_KEPT = 10
# Some eight pages. They fit one bundle, whose views all stages then share.
_MOST_CHARACTERS = 18_000


class Models:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.levels = LevelScale.load(MODELS)
        self.assessor = Assessor(MODELS, self.levels)
        self.audience = LinearModel.load(MODELS / audience.FILE)


@dataclass(frozen=True, slots=True)
class _Text:
    # Of its sentences among the group's.
    positions: range
    assessed: list[Assessment]
    result: Result


def can_join(reading: Reading, group: Sequence[Reading]) -> bool:
    """One parser reads a whole group, so its writers must have the same habits."""
    readings = [*group, reading]
    habits = {each.late_parser and each.late_parser.habits for each in readings}
    return len(habits) == 1 and sum(len(each.text) for each in readings) <= _MOST_CHARACTERS


class Group:
    """No text's result depends on another."""

    def __init__(self, readings: Sequence[Reading], models: Models, memo: Memo) -> None:
        self._readings, self._models, self._memo = readings, models, memo
        self._parse = readings[0].parse
        self._bundle = Bundle([placed.sentence for reading in readings for placed in reading.sentences])

    def results(self, progress: Callable[[float], None]) -> list[Result]:
        memo, models = self._memo, self._models
        assessed, fragments = self._passages(progress)
        bounds = accumulate((len(reading.sentences) for reading in self._readings), initial=0)
        texts, next_fragments = [], iter(fragments)
        for reading, (first, end) in zip(self._readings, pairwise(bounds), strict=True):
            own, its_fragments = assessed[first:end], list(islice(next_fragments, len(reading.fragments)))
            result = grade(reading, own, its_fragments, models.levels, memo.glosses, memo.legibility)
            texts.append(_Text(range(first, end), own, result))
        self._rewrite(texts)
        for text in texts:
            summary = text.result.summary
            summary.formulas = models.assessor.formulas_of_text(text.assessed) if text.assessed else None
            summary.p_adult = self._p_adult(text) if summary.level else None
        return [text.result for text in texts]

    def whole(self, number: int) -> Bundle:
        """All trees of one of the readings."""
        first = sum(len(reading.sentences) for reading in self._readings[:number])
        part = self._bundle.part(range(first, first + len(self._readings[number].sentences)), [structures])
        self._parse(part.sentences)
        return part

    def _passages(self, progress: Callable[[float], None]) -> tuple[list[Assessment], list[Demands]]:
        """Of every sentence, and of every fragment."""
        memo, sentences = self._memo, self._bundle.sentences
        fragments = [placed for reading in self._readings for placed in reading.fragments]
        known, known_fragments = memo.sentences.earlier, memo.fragments.earlier
        new_fragments = [each for each in fragments if _key(each) not in known_fragments]
        work = sum(sentence.text not in known for sentence in sentences) + len(new_fragments)
        done = 0

        def in_turn(trees: Sequence[ParsedSentence], along: Sequence[PlacedSentence] = ()) -> Iterator[slice]:
            """Parses them a batch at a time, for the caller to work through."""
            nonlocal done
            parts = list(batches(trees))
            for part in parts:
                self._parse([*trees[part], *(each.sentence for each in along)])
                yield part
                if len(parts) > _MOST_BATCHES_KEPT and self._readings[0].late_parser:
                    for tree in trees[part]:
                        tree.tokens = []
                done += part.stop - part.start
                progress(done / work)

        def assess(missing: list[int]) -> list[Assessment]:
            # A few fragments are not worth a call of the parser.
            along = new_fragments if len(new_fragments) <= _FEW_FRAGMENTS else ()
            return [
                assessment
                for part in in_turn([sentences[at] for at in missing], along)
                for assessment in self._models.assessor.assess(self._bundle.part(missing[part]))
            ]

        def demand(_: list[int]) -> list[Demands]:
            parts = in_turn([each.sentence for each in new_fragments])
            return [demands for part in parts for demands in find_demands(new_fragments[part])]

        assessed = memo.sentences.many([sentence.text for sentence in sentences], assess)
        return assessed, memo.fragments.many(list(map(_key, fragments)), demand)

    def _rewrite(self, texts: Sequence[_Text]) -> None:
        originals = [
            [
                Judged(each.demands, each.score, sentence.level or "A1")
                for each, sentence in zip(text.assessed, text.result.sentences, strict=True)
            ]
            for text in texts
        ]
        chosen = [
            proposals_to_check(own, partial(self._proposal, text))
            for text, own in zip(texts, originals, strict=True)
        ]
        wordings = list(dict.fromkeys(s for own in chosen for _, proposal in own for s in proposal.sentences))

        def rate(missing: list[int]) -> list[Rating]:
            trees = self._models.parser.parse([wordings[at] for at in missing])
            return self._models.assessor.rate(Bundle(trees))

        ratings = dict(zip(wordings, self._memo.rewritten.many(wordings, rate), strict=True))

        def judge(explained: set[str], wording: str) -> Judged:
            rating = ratings[wording]
            return Judged(rating.demands, rating.score, rating.level_where(explained, self._models.levels))

        for text, own, proposals in zip(texts, originals, chosen, strict=True):
            explained = explained_in(text.result.vocabulary)
            for position, offers in offers_for(own, proposals, partial(judge, explained)).items():
                text.result.sentences[position].rewrites = offers

    def _proposal(self, text: _Text, position: int, turn: int) -> Proposal | None:
        own, *after = text.result.sentences[position : position + 2]
        following = after[0].text if after else ""

        def anew() -> Proposal | None:
            one = self._bundle.part([text.positions[position]], [structures])
            self._parse(one.sentences)
            demands = text.assessed[position].demands
            return proposal_for(one.sentences[0], one.view(structures)[0], demands, following, turn)

        return self._memo.proposals.one(f"{turn}{own.text}\n{following}", anew)

    def _p_adult(self, text: _Text) -> float:
        memo, model = self._memo, self._models.audience
        counted = [structures, *(counter.count for counter in model.scaling.formulary.counters)]
        excerpts = [
            self._bundle.part(text.positions[part.start : part.stop], counted)
            for part in audience.excerpts([each.tokens for each in text.assessed])
        ]

        def anew(missing: list[int]) -> list[float]:
            sentences = [sentence for at in missing for sentence in excerpts[at].sentences]
            memo.restore_trees(sentences)
            self._parse(sentences)
            return [audience.p_adult_of_excerpt(model, excerpts[at]) for at in missing]

        keys = ["\n".join(sentence.text for sentence in excerpt.sentences) for excerpt in excerpts]
        chances = memo.excerpts.many(keys, anew)
        # An edit anywhere can move an excerpt by a sentence.
        memo.keep_trees(sentence for excerpt in excerpts for sentence in excerpt.sentences)
        return round(fmean(chances), 6)


def _key(fragment: PlacedSentence) -> str:
    return f"{fragment.stem} {fragment.sentence.text}"
