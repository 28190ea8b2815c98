"""Parses text as it would be printed, however it was typed: 'die schueler ueben 😀' as 'Die Schüler üben.'

The tokens get the printed forms, while their offsets and the sentence's text stay the sender's.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from worker.german.conjugation import verbs
from worker.german.nouns import nouns
from worker.german.respelling import DIGRAPH, with_double_s, with_umlauts
from worker.german.spelling import EMOJI
from worker.german.word_set import word_set
from worker.german.word_table import word_table
from worker.parse.sentence import ParsedSentence, Parser, Token

# Leichte Sprache divides compounds with a middle dot. 'Lehrer·innen' is no compound.
_MIDDLE_DOT = re.compile(r"[·∙‧](?!in(?:nen)?\b)([^\W\d_])(?=[a-zäöüß])")
_WORD = re.compile(rf"(?<![\w@/.])[^\W\d_]++(?>{_MIDDLE_DOT.pattern}[^\W\d_]++)*+(?![\w@]|\.\w)")
_MAY_BE_TYPED = re.compile(f"{DIGRAPH.pattern}|[ß·∙‧]")
_UMLAUT = re.compile("[äöüÄÖÜ]")
_SMILEY_FOR_STOP = re.compile(rf"(?<=\w)(?> ?(?:[{EMOJI}]\u200d?|[:;]-?[)(D])){{1,9}}+$")
_INNER_CAPITAL = re.compile("[a-zäöüß,] [A-ZÄÖÜ]")
_BEFORE_NOUNS = word_set("ART APPRART PPOSAT PDAT PIAT ADJA CARD")
# A text's start shows its writer's habits.
_SAMPLE = 20_000

_Edit = tuple[int, int, str]


class TypedTextParser:
    """A parser for the sentences of one text."""

    def __init__(self, parser: Parser, text: str) -> None:
        self.name, self._parser = parser.name, parser
        sample = text[:_SAMPLE]
        words = sample.count(" ")
        # About every third German word has a capital, and every tenth an umlaut.
        self._lacks_capitals = words >= 8 and len(_INNER_CAPITAL.findall(sample)) < 0.03 * words
        self._lacks_umlauts = len(_UMLAUT.findall(sample)) <= 0.005 * words
        self.habits = self._lacks_capitals, self._lacks_umlauts

    def parse(self, texts: Sequence[str]) -> list[ParsedSentence]:
        edits = [list(self._edits(text)) for text in texts]
        printed = list(map(_edited, texts, edits))
        trees = self._parser.parse(printed)
        if uncased := [index for index, text in enumerate(printed) if self._is_uncased(text)]:
            cased = self._parser.parse([_with_capitals(trees[index]) for index in uncased])
            for index, tree in zip(uncased, cased, strict=True):
                trees[index] = tree
        for tree, text, own in zip(trees, texts, edits, strict=True):
            tree.text = text
            if own:
                _move_back(tree.tokens, own)
        return trees

    def _edits(self, text: str) -> Iterator[_Edit]:
        smiley = None if text[-1:] in ".!?" else _SMILEY_FOR_STOP.search(text, max(len(text) - 40, 0))
        if _MAY_BE_TYPED.search(text):
            words = list(_WORD.finditer(text, 0, smiley.start() if smiley else len(text)))
            spelt_out = [] if _UMLAUT.search(text) else [w[0] for w in words if _umlauted(w[0]) != w[0]]
            # Where umlauts are in use, 'Herr Mueller' spells himself so.
            is_habit = bool(spelt_out) and (self._lacks_umlauts or any(map(str.islower, spelt_out)))
            for word in words:
                form = word[0]
                if _MAY_BE_TYPED.search(form):
                    form = with_double_s(_MIDDLE_DOT.sub(lambda found: found[1].lower(), form))
                    form = (
                        _umlauted(form, is_habit)
                        if is_habit or form.islower() or self._lacks_umlauts
                        else form
                    )
                    if form != word[0]:
                        yield word.start(), word.end(), form
        if smiley:
            yield smiley.start() + (text[smiley.start()] == " "), len(text), "."

    def _is_uncased(self, text: str) -> bool:
        """A few words in lower case are more likely an entry in a list."""
        if self._lacks_capitals:
            return text.endswith((".", "!", "?")) or text.count(" ") >= 6
        return (
            text[:1].islower() and text.islower() and text.count(" ") >= 4 and text.endswith((".", "!", "?"))
        )


def _umlauted(word: str, in_doubt: bool = False) -> str:
    return with_umlauts(word, in_doubt) if DIGRAPH.search(word) else word


def _edited(text: str, edits: Sequence[_Edit]) -> str:
    parts, position = [], 0
    for start, end, form in edits:
        parts += [text[position:start], form]
        position = end
    return "".join(parts) + text[position:]


def _move_back(tokens: Sequence[Token], edits: Sequence[_Edit]) -> None:
    """From offsets into the edited text to those into the typed one."""
    shifts = [0, *accumulate(end - start - len(form) for start, end, form in edits)]
    ends = [end - shift for (_, end, _), shift in zip(edits, shifts[1:], strict=True)]
    for token in tokens:
        token.start += shifts[bisect_right(ends, token.start)]
        token.end += shifts[bisect_right(ends, token.end)]


def _with_capitals(tree: ParsedSentence) -> str:
    """The tagger finds most nouns without their capitals, and the table of nouns those that it misses."""
    letters = list(tree.text)
    words = [token for token in tree.tokens if token.is_word]
    for token in words:
        is_polite = token.form == "sie" and token.index == 1 and _is_request(tree)
        if token is words[0] or is_polite or _is_noun(token, tree.tokens):
            for index in range(token.start, token.end):
                if (index == token.start or letters[index - 1] == "-") and len(letters[index].upper()) == 1:
                    letters[index] = letters[index].upper()
    return "".join(letters)


def _is_request(tree: ParsedSentence) -> bool:
    """'lesen sie den text.'"""
    first = tree.tokens[0].form.lower()
    return not tree.text.endswith("?") and any(r.mood == "Inf" for r in verbs().readings(first))


def _is_noun(token: Token, tokens: Sequence[Token]) -> bool:
    key = token.form.casefold()
    if token.tag in ("NN", "NE"):
        return len(key) > 1 and (word_table().is_noun(key) or word_table().zipf_of(key) < 550)
    if not (word_table().is_noun(key) and nouns().readings(token.form)):
        return False
    following = tokens[token.index + 1].tag if token.index + 1 < len(tokens) else ""
    if token.tag.startswith("V") and not verbs().readings(token.form):
        return True
    return (
        token.index > 0
        and tokens[token.index - 1].tag in _BEFORE_NOUNS
        and following not in ("NN", "NE", "ADJA")
    )
