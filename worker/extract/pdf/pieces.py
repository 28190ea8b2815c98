"""From a page's words to pieces of text: stretches of one line with no wide gap in them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from statistics import median_low

from worker.extract.blocks import GAP
from worker.extract.markers import is_marker, split_label
from worker.extract.pdf.page import Box, Page, Piece
from worker.extract.pdf.words import Word
from worker.extract.runs import raised_text

# TeX's oldest fonts set an accent in front of its letter. Cleaning composes the umlauts.
_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302"}
_ACCENTED = re.compile("([´`ˆ])([aeouAE])")
_INITIAL = re.compile(r"[„»\"]?[A-ZÄÖÜ]")
_MOST_INITIALS = 30
# In font sizes. Justification widens all of a line's spaces alike.
_WIDEST_JUSTIFIED = 6


def to_pieces(words: Sequence[Word], page: Page) -> list[Piece]:
    # TeX draws no spaces, only gaps. Where spaces are drawn, a smaller gap is already a new column.
    has_spaces = sum(word.spaced for word in words) > 0.05 * len(words)
    widest = 0.9 if has_spaces else 1.45
    level = [rule for rule in page.rules if rule.is_level]
    upright = [rule for rule in page.rules if not rule.is_level]
    lines = [_with_gaps(_closed_up(line), level) for line in _lines(_with_accents(words))]
    for word in chain.from_iterable(lines) if has_spaces else ():
        word.spaced |= word.bound
    starts = Counter(round(line[0].left) for line in lines)
    ends = Counter(round(line[-1].right) for line in lines)
    pieces = []
    for line in lines:
        gaps = _gaps(line)
        usual = median_low(gaps) if gaps else 0
        first = 0
        for index, gap in enumerate(gaps, 1):
            last, word = line[index - 1], line[index]
            if gap < (0.45 if last.spaced else 0.2) or GAP in (last.text, word.text):
                continue
            # A gloss or line number stands little further from the text than words do from each other.
            at_margin = gap > 1.25 * usual and bool(
                starts[round(word.left)]
                or ends[round(last.right)]
                or last.style.size != word.style.size
                or (word is line[-1] and word.text.isdecimal())
            )
            is_justified = starts[round(word.left)] < 2 and any(
                abs(gap - other) < 0.04
                for other in (*gaps[max(index - 2, 0) : index - 1], *gaps[index : index + 1])
            )
            limit = _WIDEST_JUSTIFIED if is_justified else 3 if last.spaced else 0.55 if at_margin else widest
            start = line[first:index] if index - first <= 6 and not is_justified else []
            if _is_ruled_off(last, word, upright) or _is_apart(start, last, gap, limit, not first):
                pieces.append(_piece(line[first:index]))
                first = index
        pieces.append(_piece(line[first:]))
    return _with_initials(pieces)


def _with_accents(words: Sequence[Word]) -> list[Word]:
    """A capital's accent is raised, and so drawn by itself. It goes in front of the vowel below it."""
    kept = list(words)
    for index in reversed([index for index, word in enumerate(words) if word.text in ("¨", "´", "`", "ˆ")]):
        accent = words[index]
        middle = (accent.left + accent.right) / 2
        for word in words[max(index - 30, 0) : index + 30]:
            vowels = [place for place, letter in enumerate(word.text) if letter in "AEOU"]
            if vowels and word.left < middle < word.right and 0 < word.y - accent.y < 0.5 * word.style.size:
                below = (middle - word.left) / (word.right - word.left) * len(word.text) - 0.5
                _, place = min((abs(place - below), place) for place in vowels)
                word.text = word.text[:place] + accent.text + word.text[place:]
                del kept[index]
                break
    return kept


def _gaps(line: Sequence[Word]) -> list[float]:
    """In font sizes."""
    return [(word.left - last.right) / max(word.style.size, last.style.size) for last, word in pairwise(line)]


def _lines(words: Sequence[Word]) -> Iterator[list[Word]]:
    line: list[Word] = []
    for word in words:
        if line:
            last = line[-1]
            size = max(word.style.size, last.style.size)
            is_initial = last.style.size > 1.7 * word.style.size or word.style.size > 1.7 * last.style.size
            if (
                abs(word.y - last.y) >= 0.6 * size
                or word.left < last.right - 0.9 * size
                or (is_initial and _INITIAL.fullmatch(max(last, word, key=lambda w: w.style.size).text))
            ):
                yield line
                line = []
        line.append(word)
    if line:
        yield line


def _closed_up(line: list[Word]) -> list[Word]:
    """Joins spaced letters. In 's e i n e  B u r g', the narrowest gaps are those within words."""
    if sum(len(word.text) == 1 for word in line) < 2:
        return line
    guessed = [(a, b, gap) for (a, b), gap in zip(pairwise(line), _gaps(line), strict=True) if not a.spaced]
    lone = [gap for a, b, gap in guessed if len(a.text) == 1 == len(b.text) and (a.text + b.text).isalpha()]
    narrowest = min(lone, default=1)
    between_words = (gap for a, b, gap in guessed if min(len(a.text), len(b.text)) > 3)
    if narrowest > 0.7 or any(abs(gap - narrowest) < 0.03 for gap in between_words):
        return line
    inside = {id(a) for a, b, gap in guessed if gap < narrowest + 0.06 and min(len(a.text), len(b.text)) <= 2}
    words = [line[0]]
    for last, word in pairwise(line):
        if id(last) in inside:
            words[-1] = replace(word, text=words[-1].text + word.text, left=words[-1].left, spaced=True)
        else:
            words[-1].spaced |= id(word) in inside
            words.append(word)
    return words


def _with_gaps(line: list[Word], rules: Sequence[Box]) -> list[Word]:
    """A line to write on stands next to a word but under none, unlike an underline or a table's border."""
    style, y = line[0].style, line[0].y
    size, found = style.size, list(line)
    for rule in rules:
        if not (y - 1.5 < rule.top < y + 0.6 * size and rule.right - rule.left > 1.2 * size):
            continue
        if any(word.left + 0.4 * size < rule.right and rule.left < word.right - 0.4 * size for word in found):
            continue
        neighbours = sum(
            abs(rule.left - word.right) < size or abs(word.left - rule.right) < size for word in line
        )
        if neighbours >= (1 if rule.top < y + 0.35 * size else 2):
            place = sum(word.left < rule.left for word in found)
            following = found[place].text if place < len(found) else ""
            found.insert(place, Word(GAP, rule.left, rule.right, y, style, following[:1] not in ".,;:!?"))
    return found


def _is_ruled_off(last: Word, word: Word, rules: Sequence[Box]) -> bool:
    return any(
        last.right - 1 < r.left <= r.right < word.left + 1 and r.top < last.y - 3 < r.bottom for r in rules
    )


def _is_apart(run: Sequence[Word], last: Word, gap: float, widest: float, opens_line: bool) -> bool:
    """`run` is the piece so far, if that is short. `gap` and `widest` are in font sizes."""
    if gap < min(0.6, widest):
        return False
    start = " ".join(word.text for word in run)
    if start.isdecimal() and (not last.spaced or (gap > 1.2 and start[-1] in "05")):
        return True
    if start and gap < 8 and (is_marker(start) or (opens_line and split_label(start) == len(start))):
        return False
    return gap > widest


def _piece(run: list[Word]) -> Piece:
    lettered = [word for word in run if word.text[0].isalnum()] or run
    typical = sorted(lettered, key=lambda word: word.style.size)[len(lettered) // 2]
    size = typical.style.size
    text, numbered = "", False
    for word, following in zip(run, [*run[1:], None], strict=True):
        if word.y < typical.y - 0.2 * size and word.style.size < 0.9 * size:
            numbered = numbered or (not text and word.text.isdigit())
            text += raised_text(text, word.text)
        else:
            text += word.text
        # Chromium draws a space of no width for a soft hyphen.
        if following and (
            following.text == GAP
            or (word.ends and (word.text == GAP or following.left - word.right > 0.05 * size))
        ):
            text += " "
    if run[0].text.isdecimal() and len(run[0].text) <= 2 and len(run) > 3:
        # A task's number, with no full stop but further from the text than its words are from each other.
        gaps = [word.left - last.right for last, word in pairwise(run[:8])]
        text = text.partition(" ")[2] if gaps[0] > 1.3 * max(gaps[1:]) else text
    # PDFium gives an emoji as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return Piece(
        _ACCENTED.sub(lambda found: found[2] + _ACCENTS[found[1]], text).strip(),
        run[0].left,
        run[-1].right,
        typical.y,
        size,
        all(word.style.bold for word in lettered),
        run[1].left if len(run) > 1 and is_marker(run[0].text) else run[0].left,
        numbered=numbered,
        in_margin=run[0].style.in_margin,
        spaced=run[-1].spaced,
    )


def _with_initials(pieces: list[Piece]) -> list[Piece]:
    """A drop cap belongs to the topmost of the lines beside it."""
    for initial in [piece for piece in pieces if _INITIAL.fullmatch(piece.text)][:_MOST_INITIALS]:
        beside = [
            piece
            for piece in pieces
            if initial.size > 1.7 * piece.size
            and -piece.size < piece.left - initial.right < 1.5 * piece.size
            and -0.3 * piece.size < initial.y - piece.y < 0.75 * initial.size
        ]
        first = min(beside, key=lambda piece: piece.y, default=None)
        # 'A' may also number a task. LaTeX sets the rest of the word in capitals.
        if first and (first.text[:1].islower() or first.text.partition(" ")[0].isupper()):
            rest, space, others = first.text.partition(" ")
            first.text = initial.text + rest.lower() + space + others
            pieces.remove(initial)
    return pieces
