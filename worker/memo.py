"""What one analysis hands to the next, so that an edited text costs only what has changed."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, Raw, Struct, msgpack

from worker.parse.sentence import ParsedSentence, Token
from worker.patterns.inventory import Demands
from worker.recall import Recall
from worker.rewrites.offers import Proposal
from worker.scoring.assessment import Assessment, Rating
from worker.scoring.legibility import Legibility
from worker.segment.prose import Unit


class _Stored(Struct, forbid_unknown_fields=True):
    habits: tuple[bool, ...] = ()
    units: dict[str, list[Unit]] = {}
    are_sentences: dict[str, bool] = {}
    are_german: dict[str, bool] = {}
    sentences: dict[str, Assessment] = {}
    fragments: dict[str, Demands] = {}
    glosses: dict[str, str | None] = {}
    legibility: dict[str, Legibility] = {}
    proposals: dict[str, Proposal | None] = {}
    rewritten: dict[str, Rating] = {}
    excerpts: dict[str, float] = {}
    # Decoded only when they are needed.
    trees: dict[str, Raw] = {}


_DECODER = msgpack.Decoder(_Stored)
_TOKENS = msgpack.Decoder(list[Token])


class Memo:
    """It holds users' text, and is valid only for the analyser that wrote it."""

    def __init__(self, stored: bytes | None = None) -> None:
        earlier = _Stored()
        # One of another shape only costs time.
        with suppress(DecodeError):
            earlier = _DECODER.decode(stored) if stored else earlier
        self._habits = earlier.habits
        self.units = Recall(earlier.units)
        self.are_sentences = Recall(earlier.are_sentences)
        self.are_german = Recall(earlier.are_german)
        self.sentences = Recall(earlier.sentences)
        self.fragments = Recall(earlier.fragments)
        self.glosses = Recall(earlier.glosses)
        self.legibility = Recall(earlier.legibility)
        self.proposals = Recall(earlier.proposals)
        self.rewritten = Recall(earlier.rewritten)
        self.excerpts = Recall(earlier.excerpts)
        self.trees: Recall[Any] = Recall(earlier.trees)

    def suit(self, habits: tuple[bool, ...]) -> None:
        """A writer's habits, such as typing no umlauts, change how every sentence is read."""
        if habits != self._habits:
            self.forget()
            self._habits = habits

    def forget(self) -> None:
        """Takes nothing from the earlier analysis. Without habits, this one then suits no later text."""
        self._habits = ()
        for table in self._tables().values():
            table.earlier = {}

    def keep_trees(self, sentences: Iterable[ParsedSentence]) -> None:
        """For the few sentences that an edit elsewhere may need again. All trees would triple the memo."""
        for sentence in sentences:
            if tokens := sentence.tokens or self.trees.earlier.get(sentence.text):
                self.trees.used[sentence.text] = tokens

    def restore_trees(self, sentences: Iterable[ParsedSentence]) -> None:
        for sentence in sentences:
            if not sentence.tokens and (stored := self.trees.earlier.get(sentence.text)):
                sentence.tokens = _TOKENS.decode(stored)

    def encode(self) -> bytes:
        return msgpack.encode({"habits": self._habits} | {n: t.used for n, t in self._tables().items()})

    def _tables(self) -> dict[str, Recall[Any]]:
        return {name: table for name, table in vars(self).items() if isinstance(table, Recall)}
