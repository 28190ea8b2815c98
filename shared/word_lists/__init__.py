"""Reading a word list as teachers keep them, into the lemmas that a class profile holds."""

import re
from collections.abc import Iterator, Sequence

from shared.records import LeftOutLine, TakenLine, WordList
from shared.word_lists.entries import ARTICLE, is_listed, read_entry
from shared.word_lists.tables import Row, read_tables

_QUOTED_CHARACTERS = 200
_ROWS_BEFORE_HEADER = 10
_SAMPLED_ROWS = 1000

_GERMAN_HEADER = re.compile(
    r"deutsch\w*( wort)?|german|de|wort|wörter|words?|vokabeln?|lemma|begriff|nomen|substantive?|verb(en)?"
    r"|infinitiv|adjektive?|singular",
    re.IGNORECASE,
)
_OTHER_HEADER = re.compile(
    r"artikel|article|genus|plural|wortart|thema|lektion|kapitel|seite|niveau|nr\.?|beispiel\w*|examples?"
    r"|übersetzung|translation|bedeutung|meaning|erklärung|synonyme?|gegenteil|präteritum|perfekt|partizip.*"
    r"|(engl|französ|span|italien|türk|arab|russ|poln|ukrain)isch|english|en",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"#.*|[^:]*:|(\w+ )?(lektion|kapitel|einheit|modul|woche|seite|teil|unit|lesson|chapter) ?\d.*"
    r"|(meine? |neue |unsere? )?(wortliste|wörterliste|vokabel(n|liste)|(lern)?wortschatz"
    r"|vocabulary|word list)\b(?!,).*",
    re.IGNORECASE,
)


def read_word_list(content: bytes | str) -> WordList:
    """Text, CSV or XLSX. Each line that is not empty is either taken, or left out with a reason."""
    found = WordList(taken=[], left_out=[])
    for table in read_tables(content):
        for line in _read_table(table):
            if isinstance(line, TakenLine):
                found.taken.append(line)
            else:
                found.left_out.append(line)
    return found


def _read_table(rows: Sequence[Row]) -> Iterator[TakenLine | LeftOutLine]:
    header_at = next((at for at, row in enumerate(rows[:_ROWS_BEFORE_HEADER]) if _is_header(row, at)), -1)
    header = rows[header_at].cells if header_at >= 0 else []
    titles = {
        row.number for at, row in enumerate(rows) if at <= header_at or row.cells == header or _is_title(row)
    }
    columns = _german_columns([row for row in rows if row.number not in titles][:_SAMPLED_ROWS], header)
    for row in rows:
        text = " | ".join(filter(None, row.cells))[:_QUOTED_CHARACTERS]
        if row.number in titles:
            yield LeftOutLine(line=row.number, text=text, reason="title")
            continue
        entries = [read_entry(_with_article(row, at)) for at in (columns if len(row.cells) > 1 else [0])]
        if words := [word for entry in entries for word in entry.words]:
            yield TakenLine(line=row.number, text=text, words=list(dict.fromkeys(words)))
        else:
            yield LeftOutLine(line=row.number, text=text, reason=entries[0].fault)


def _is_header(row: Row, rows_before: int) -> bool:
    """'Artikel | Wort | Englisch'. One such word makes a header only in the first row."""
    cells = list(filter(None, row.cells))
    names = sum(bool(_GERMAN_HEADER.fullmatch(cell) or _OTHER_HEADER.fullmatch(cell)) for cell in cells)
    has_article = any(ARTICLE.fullmatch(cell) for cell in cells)
    return not has_article and (names >= 2 or (names == 1 and not rows_before and len(cells) <= 2))


def _is_title(row: Row) -> bool:
    cells = list(filter(None, row.cells))
    is_typed = len(cells) == 1 or not row.is_of_sheet
    return is_typed and bool(_TITLE.fullmatch(cells[0]))


def _german_columns(rows: Sequence[Row], header: Sequence[str]) -> list[int]:
    """The column with the most German lemmas, and any other that is mostly made of different ones."""
    scores: dict[int, float] = {}
    mostly_german = set()
    for at in range(max((len(row.cells) for row in rows), default=1)):
        name = header[at] if at < len(header) else ""
        cells = [row.cell(at) for row in rows if row.cell(at) and not ARTICLE.fullmatch(row.cell(at))]
        entries = {cell: words for cell in set(cells) if (words := read_entry(cell).words)}
        if not entries or _OTHER_HEADER.fullmatch(name):
            continue
        listed = sum(is_listed(words[0]) for words in entries.values())
        marked = sum(bool(re.search(r"^d(er|ie|as) |^sich |[äöüß]", cell)) for cell in entries)
        scores[at] = listed + marked / 2 + (len(rows) if _GERMAN_HEADER.fullmatch(name) else 0)
        if listed > 0.6 * len(cells) or _GERMAN_HEADER.fullmatch(name):
            mostly_german.add(at)
    return sorted(mostly_german | {max(scores, key=scores.__getitem__, default=0)})


def _with_article(row: Row, at: int) -> str:
    has_article = at > 0 and ARTICLE.fullmatch(row.cell(at - 1))
    return f"{row.cell(at - 1)} {row.cell(at)}" if has_article else row.cell(at)
