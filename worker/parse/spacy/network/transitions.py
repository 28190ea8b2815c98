"""Vectors to trees: the model's arc-eager parser, held to one tree for each sentence."""

from collections.abc import Generator, Sequence
from itertools import accumulate, compress, pairwise
from struct import Struct

import numpy as np

from worker.parse.sentence import ROOT
from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.weights import Floats, Linear, close_calls

Arcs = tuple[list[int], list[str]]
# A state says what the model looks at: two words of the buffer, three of the stack and three dependents, as
# positions from 1 with 0 for none. Then it says which moves are barred.
_SLOTS = 8
_STATE = Struct(f"{_SLOTS + 1}q")
_EACH_SLOT = np.ones(_SLOTS + 1, np.float32)
_NO_SHIFT, _NO_REDUCE = 1, 2
_BARRINGS = 4
# Not minus infinity, since it is also multiplied by 0.
_NEVER = -1e9


class TransitionParser:
    def __init__(self, model: StoredModel) -> None:
        narrow, scores = map(Linear.of, model.layers("parser", "linear"))
        self._narrow = narrow
        hidden = model.layers("parser", "precomputable_affine")[0]
        # Each piece gets a further unit for each way to bar moves. A ninth slot switches one of them on, and
        # its weights are the scores' bias. That saves each step several NumPy calls.
        self._width = len(hidden["b"]) + _BARRINGS
        self._slot_weights = _widened(hidden["W"].transpose(0, 3, 2, 1))
        self._empty_slots = _widened(hidden["pad"][0].transpose(0, 2, 1))
        switches = np.eye(_BARRINGS, 2 * self._width, len(hidden["b"]), np.float32)
        self._barrings = _widened(hidden["b"].T) + switches
        self._moves = [(name[0], name[2:]) for name in model.tables["moves"]]
        kinds = np.array([kind for kind, _ in self._moves])
        biases = np.tile(scores.bias, (_BARRINGS, 1))
        for barred, bias in enumerate(biases):
            bias[kinds == "B"] = _NEVER
            if barred & _NO_SHIFT:
                bias[kinds == "S"] = _NEVER
            if barred & _NO_REDUCE:
                bias[kinds == "D"] = _NEVER
        self._score_weights = np.vstack([scores.weights, biases])

    def parse(self, vectors: Floats, lengths: Sequence[int]) -> tuple[list[Arcs], set[int]]:
        """Each sentence's heads and labels, and the sentences in which a move was a close call."""
        size = len(vectors) + 1
        table = np.empty((_SLOTS + 1, max(size, _BARRINGS), 2 * self._width), np.float32)
        np.matmul(self._narrow(vectors), self._slot_weights, out=table[:_SLOTS, 1:size])
        table[:_SLOTS, 0] = self._empty_slots
        table[_SLOTS, :_BARRINGS] = self._barrings
        slot_rows = table.reshape(-1, 2 * self._width)
        slot_starts = np.arange(_SLOTS + 1) * table.shape[1]

        heads, labels = [0] * size, ["ROOT"] * size
        dependents = [[0] * size for _ in range(3)]
        ends = list(accumulate(lengths, initial=1))
        sentences = list(pairwise(ends))
        walks = [self._walk(start, end, heads, labels, dependents) for start, end in sentences]
        packed = list(map(next, walks))
        all_states, all_scores, all_moves = [], [], []
        while walks := list(compress(walks, packed)):
            states = np.ndarray((len(walks), _SLOTS + 1), np.int64, b"".join(packed))
            hidden = _EACH_SLOT @ slot_rows.take(states + slot_starts, axis=0)
            scores = np.maximum(hidden[:, : self._width], hidden[:, self._width :]).dot(self._score_weights)
            moves = scores.argmax(axis=1).tolist()
            all_states.append(states)
            all_scores.append(scores)
            all_moves += moves
            packed = [walk.send(move) for walk, move in zip(walks, moves, strict=True)]

        unsure = set()
        if all_scores and len(close := close_calls(np.concatenate(all_scores), np.array(all_moves))):
            fronts = np.concatenate(all_states)[close, 0]
            unsure = set((np.searchsorted(ends, fronts, "right") - 1).tolist())
        trees = [
            _lower_arcs([head - start if head else ROOT for head in heads[start:end]], labels[start:end])
            for start, end in sentences
        ]
        return trees, unsure

    def _walk(
        self, start: int, end: int, heads: list[int], labels: list[str], dependents: list[list[int]]
    ) -> Generator[bytes, int, None]:
        """Yields each state that leaves a choice and takes the move; yields b"" when the tree is whole."""
        moves, pack = self._moves, _STATE.pack
        # The zeros below both let a state look past their ends.
        stack, buffer = [0, 0, start], [0, *range(end - 1, start, -1)]
        last_left, last_right, earlier_right = dependents
        put_back = set()
        while True:
            top, front = stack[-1], buffer[-1]
            if not top:
                stack.append(buffer.pop())
                continue
            below = stack[-2]
            if front:
                second = buffer[-2]
                barred = (not second or front in put_back) + (0 if below else _NO_REDUCE)
                move = yield pack(
                    front, second, top, below, stack[-3],
                    last_left[front], last_left[top], last_right[top], barred,
                )  # fmt: skip
                kind, label = moves[move]
            elif below:
                kind = "D"
            else:
                yield b""
                return
            if kind == "L":
                if heads[top]:
                    last_right[below] = earlier_right[top]
                heads[top], labels[top] = front, label
                last_left[front] = stack.pop()
                put_back.discard(front)
            elif kind == "S":
                stack.append(buffer.pop())
            elif kind == "R":
                heads[front], labels[front] = top, label
                earlier_right[front] = last_right[top]
                last_right[top] = front
                stack.append(buffer.pop())
            elif heads[stack.pop()] == 0:
                put_back.add(top)
                buffer.append(top)


def _widened(pieces: Floats) -> Floats:
    """The last two axes, piece and unit, become one. The maxout then compares a row's two halves."""
    padded = np.pad(pieces, [*[(0, 0)] * (pieces.ndim - 1), (0, _BARRINGS)])
    return padded.reshape(*pieces.shape[:-2], -1)


def _lower_arcs(heads: list[int], labels: list[str]) -> Arcs:
    """The model draws no crossing arcs. Its 'oa||oc' means: the object of the nearest 'oc' further down."""
    if "||" not in "".join(labels):
        return heads, labels
    lifted = [index for index, label in enumerate(labels) if "||" in label]
    children: list[list[int]] = [[] for _ in heads]
    for index, head in enumerate(heads):
        if head != ROOT:
            children[head].append(index)
    for index in lifted:
        labels[index], _, wanted = labels[index].partition("||")
        queue = [child for child in children[heads[index]] if child != index]
        for candidate in queue:
            if labels[candidate] == wanted:
                children[heads[index]].remove(index)
                heads[index] = candidate
                break
            queue += children[candidate]
    return heads, labels
