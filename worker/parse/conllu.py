"""CoNLL-U, read and written: https://universaldependencies.org/format.html"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from shared import limits, media
from shared.errors import InputError
from shared.result import Skipped
from worker.extract.blocks import Source
from worker.extract.cleaning import visible
from worker.extract.decoding import decode
from worker.extract.refusals import file_too_large, text_too_long, too_many_passages
from worker.german.tags import UNIVERSAL_RELATIONS
from worker.parse.foreign_trees import depths, join_contractions, normalise, token
from worker.parse.reading import PlacedSentence, Reading
from worker.parse.sentence import ROOT, ParsedSentence
from worker.segment.tokens import Span

_ID = re.compile(r"([0-9]{1,7})(?:([-.])([0-9]{1,7}))?")
_TEXT_COMMENT = re.compile(r"#\s*text\s*=(.*)")
_PARAGRAPH_COMMENT = re.compile(r"#\s*new(?:par|doc)\b")
# Comments, then the ten columns of a first word.
_STARTS_AS_CONLLU = re.compile(rb"(?:\xef\xbb\xbf)?(?>#.*\n|\r?\n)*+1(?:-\d+)?(?:\t[^\t\n]+){9}\n")
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(slots=True)
class _Lines:
    """One sentence as the file has it."""

    text: str | None = None
    opens_paragraph: bool = False
    # Line number and columns of each word.
    words: list[tuple[int, list[str]]] = field(default_factory=list)
    # Each written token: its form, how many words it holds, and whether a space follows.
    written: list[tuple[str, int, bool]] = field(default_factory=list)
    words_written: int = 0


def is_conllu(source: Source) -> bool:
    """Also on standard input, or saved as a text file."""
    declared = media.declared_type(source.filename, source.media_type)
    if declared not in (None, media.TEXT):
        return declared == media.CONLLU
    start = source.content[:10_000]
    return bool(
        _STARTS_AS_CONLLU.match(start if isinstance(start, bytes) else start.encode(errors="replace"))
    )


def read_conllu_file(content: str | bytes) -> Reading:
    if len(content) > limits.MAX_FILE_BYTES:
        raise file_too_large()
    return read_conllu(visible(decode(content)))


def read_conllu(text: str) -> Reading:
    """Every tree that has a word is a sentence. Raises InputError for a file that is not valid."""
    pieces: list[str] = []
    sentences: list[PlacedSentence] = []
    skipped: list[Skipped] = []
    block = length = 0
    for lines in _group_lines(text):
        sentence = normalise(_sentence(lines))
        gap = "" if not pieces else "\n\n" if lines.opens_paragraph else " "
        block += gap == "\n\n"
        start = length + len(gap)
        length = start + len(sentence.text)
        pieces += [gap, sentence.text]
        if length > limits.MAX_TEXT_CHARACTERS:
            raise text_too_long()
        if len(sentences) + len(skipped) == limits.MAX_PASSAGES:
            raise too_many_passages()
        if any(word.is_word for word in sentence.tokens):
            sentences.append(PlacedSentence(sentence, start, block, None))
        else:
            skipped.append(
                Skipped(text=sentence.text, start=start, end=length, block=block, page=None, kind="fragment")
            )
    return Reading("".join(pieces), "conllu", sentences, skipped)


def read_sentences(text: str) -> list[ParsedSentence]:
    """The file's own tokens and relations, with only the contractions joined."""
    return [join_contractions(_sentence(lines)) for lines in _group_lines(text)]


def _invalid(line: int, fault: str) -> InputError:
    return InputError("invalid_conllu", f"Line {line} of the CoNLL-U file {fault}.")


def _group_lines(text: str) -> Iterator[_Lines]:
    lines = _Lines()
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))
    for number, line in enumerate([*_LINE_END.split(text), ""], 1):
        line = line.strip()
        if line.startswith("#"):
            if comment := _TEXT_COMMENT.match(line):
                lines.text = comment[1].strip()
            lines.opens_paragraph |= bool(_PARAGRAPH_COMMENT.match(line))
        elif line:
            _add_row(lines, number, line)
        elif lines.written:
            if lines.words_written > len(lines.words):
                raise _invalid(number, "ends a sentence before the last word of a multi-word token")
            yield lines
            lines = _Lines()


def _add_row(lines: _Lines, number: int, line: str) -> None:
    # Editors and e-mail turn tabs into spaces.
    columns = [column.strip() for column in line.split("\t" if "\t" in line else None)]
    if len(columns) != 10:
        raise _invalid(number, f"has {len(columns)} columns, not 10 with tabs between them")
    if not all(columns):
        raise _invalid(number, "has an empty column; write _ where there is no value")
    if not (identifier := _ID.fullmatch(columns[0])):
        raise _invalid(number, "has an ID that is not a number or a range")
    first, kind, last = identifier.groups()
    if kind == ".":
        return
    expected = len(lines.words) + 1
    if int(first) != expected:
        hint = "; a blank line must come between sentences" if first == "1" else ""
        raise _invalid(number, f"has ID {first} where {expected} is due{hint}")
    if kind and (int(last) < expected or lines.words_written >= expected):
        raise _invalid(number, "has a range that runs backwards or overlaps another")
    if lines.words_written < expected:
        size = int(last) - expected + 1 if kind else 1
        lines.written.append((columns[1], size, "SpaceAfter=No" not in columns[9]))
        lines.words_written += size
    if not kind:
        lines.words.append((number, columns))


def _sentence(lines: _Lines) -> ParsedSentence:
    text = lines.text
    if text is None or (spans := _locate(lines, text)) is None:
        text = "".join(form + " " * has_space for form, _, has_space in lines.written).rstrip()
        spans = _locate(lines, text) or []
    tokens = []
    for index, ((number, columns), span) in enumerate(zip(lines.words, spans, strict=True)):
        _, _, lemma, upos, xpos, features, head, relation, _, _ = (None if c == "_" else c for c in columns)
        if head is None or relation is None:
            raise _invalid(number, "has no HEAD or DEPREL. Send parsed sentences, or send the plain text")
        if not re.fullmatch(r"[0-9]{1,7}", head) or int(head) > len(spans):
            raise _invalid(number, "has a HEAD that is not a word of its sentence")
        if head != "0" and relation.partition(":")[0] not in UNIVERSAL_RELATIONS:
            raise _invalid(number, "has a DEPREL that is not one of Universal Dependencies 2 for such a word")
        if upos is None and xpos is None:
            raise _invalid(number, "has neither UPOS nor XPOS")
        tokens.append(
            token(
                index,
                text,
                span,
                lemma=lemma,
                upos=upos,
                xpos=xpos,
                features=features,
                head=int(head),
                relation=relation,
            )
        )
    heads = [word.head for word in tokens]
    if heads.count(ROOT) > 1:
        raise _invalid(
            lines.words[heads.index(ROOT, heads.index(ROOT) + 1)][0], "has its sentence's second root"
        )
    if -1 in (depth := depths(heads)):
        raise _invalid(lines.words[depth.index(-1)][0], "has a word whose heads never lead to a root")
    return ParsedSentence(text, tokens)


def _locate(lines: _Lines, text: str) -> list[Span] | None:
    """Each word's span, or None if the tokens do not spell out `text`."""
    spans: list[Span] = []
    end = 0
    for form, size, _ in lines.written:
        start = end
        while text[start : start + 1].isspace():
            start += 1
        if not text.startswith(form, start):
            return None
        end = start + len(form)
        spans += [(start, end)] * size
    return spans if end == len(text) else None


def write_conllu(reading: Reading) -> Iterator[str]:
    """A block of lines for each sentence. 'zum' stays one word; offsets index the reading's text."""
    block = None
    for number, placed in enumerate(reading.sentences, 1):
        text = re.sub(r"\s", " ", placed.sentence.text)
        lines = ["# newpar"] if placed.block != block else []
        lines += [f"# sent_id = {number}", f"# text = {text}"]
        block = placed.block
        for word in placed.sentence.tokens:
            features = "|".join(f"{name}={word.morph[name]}" for name in sorted(word.morph, key=str.lower))
            joined = "SpaceAfter=No|" if text[word.end : word.end + 1].strip() else ""
            offsets = f"start_char={placed.start + word.start}|end_char={placed.start + word.end}"
            columns = (
                word.index + 1, text[word.start : word.end], word.lemma, word.upos, word.tag,
                features or "_", word.head + 1, word.relation, "_", joined + offsets,
            )  # fmt: skip
            lines.append("\t".join(map(str, columns)))
        yield "\n".join(lines) + "\n\n"
