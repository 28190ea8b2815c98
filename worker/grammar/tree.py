"""The shape of a dependency tree, worked out once and without recursion."""

from functools import lru_cache
from itertools import accumulate

from worker.parse.sentence import ROOT, Token

# Token indices, half-open.
TokenRange = tuple[int, int]


@lru_cache(maxsize=256)
def _without_subtype(relation: str) -> str:
    # German treebanks file the dative object under obl:arg, others under iobj.
    return "iobj" if relation == "obl:arg" else relation.partition(":")[0]


class Tree:
    """Each list has an entry for each token. A token's phrase is the token with all that depends on it."""

    __slots__ = (
        "children",
        "end",
        "height",
        "relations",
        "size",
        "start",
        "tokens",
        "top_down",
        "words_before",
    )

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.relations = [_without_subtype(token.relation) for token in tokens]
        # The last entry, which ROOT indexes, holds the root.
        children: list[list[Token]] = [[] for _ in range(len(tokens) + 1)]
        for token in tokens:
            children[token.head].append(token)
        self.children = children
        # Every head before its dependents.
        self.top_down = top_down = list(children[ROOT])
        for token in top_down:
            top_down += children[token.index]

        # The number of words in each phrase, and the span from its first word to its last.
        self.size = size = [1 if token.is_word else 0 for token in tokens]
        self.words_before = [0, *accumulate(size)]
        self.start = start = list(range(len(tokens)))
        self.end = end = list(range(1, len(tokens) + 1))
        for token in reversed(top_down):
            index, head = token.index, token.head
            if size[index] and head != ROOT:
                size[head] += size[index]
                if start[index] < start[head]:
                    start[head] = start[index]
                if end[index] > end[head]:
                    end[head] = end[index]

        # The words on the way from the deepest word up to the root.
        self.height = 0
        deepest = next((token.index for token in reversed(top_down) if token.is_word), ROOT)
        while deepest != ROOT:
            self.height += 1
            deepest = tokens[deepest].head

    @property
    def words(self) -> int:
        return self.words_before[-1]

    def words_between(self, left: int, right: int) -> int:
        return self.words_before[right] - self.words_before[left + 1]

    def span(self, head: Token) -> TokenRange:
        return self.start[head.index], self.end[head.index]

    def dependent(self, head: Token, relation: str) -> Token | None:
        for child in self.children[head.index]:
            if self.relations[child.index] == relation:
                return child
        return None
