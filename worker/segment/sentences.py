"""Sentence boundaries by rule. Each decision reads only a little around one mark, so time is linear.

A semicolon or colon ends no sentence. Several sentences in one quotation are split.
"""

import re
from collections.abc import Iterator

from worker.german.abbreviations import BEFORE_NUMBER, ROMAN, SPACED_ABBREVIATION, is_abbreviation, is_leading
from worker.german.clippings import is_clipped
from worker.german.word_set import word_set
from worker.german.word_table import word_table

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\r[^\S\r\n]*+\r|\u2029")
_MARK = re.compile(
    r"""(?P<mark>[.!?…][.!?…]*+)
    (?P<closers>["'“”‘’«»‹›)\]]*+ (?:\s["“”«»‹›](?=\s))?)
    (?> \[\d{1,3}\] | [⁰¹²³⁴-⁹]++                                         # footnote marks
      | \s?(?:[\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]?|[:;]-?[()D](?!\w)) )*+  # emojis
    """,
    re.VERBOSE,
)
_NEXT = re.compile(r"""(?P<space>\s*+)[-–—„“”‚‘"'`»«›‹(\[\s]{0,8}+(?P<word>\w{1,40}+(?:-\w)?|\S?)""")
_SPACED_ABBREVIATION_ENDS = re.compile(rf"(?<![\w.]){SPACED_ABBREVIATION}$")
_NUMBER = re.compile(r"(?:\d{1,4}\.?[-–/])?\d{1,4}")
_DAY_AND_MONTH = re.compile(r"\d{1,2}\.\d{1,2}")
_DATE_GOES_ON = re.compile(r"\s\d{1,2}\.")
_ROW_OF_ORDINALS = re.compile(r"\d\.(?:.* (?:und|oder|bis|bzw\.))? \S+$")
_LEADING_MARKS = "([„“‚»«›‹\"'"
_REACH = 300
_COMMON_ZIPF = 400

# With a capital letter, these can only be a sentence's first word.
_SUBJECTS = word_set("Ich Du Er Sie Es Wir Man Das Dann Aber Danach")
_OPENERS = _SUBJECTS | word_set("""
    Der Die Den Dem Des Ein Eine Einen Einem Einer Eines Ihr Ihm Ihn Ihnen Mir Mich Dir Dich Uns Euch Dies
    Alles Nichts Etwas Jemand Niemand Wer Was Wie Wo Wann Warum Wieso Weshalb Woher Wohin Wem Wen Im In Ins
    Am An Auf Aus Ab Bei Beim Bis Durch Für Gegen Hinter Mit Nach Neben Ohne Seit Trotz Um Unter Über Vom
    Von Vor Während Wegen Zu Zum Zur Zwischen Laut Und Oder Doch Denn Sondern Wenn Als Weil Da Dass Ob
    Obwohl Bevor Nachdem Falls Sobald Solange Dort Hier Heute Gestern Jetzt Nun Damals Später Früher Bald
    Zuerst Zunächst Zuletzt Zuvor Vorher Nachher Anschließend Inzwischen Seitdem Seither Bisher Immer Oft
    Nie Meist Meistens Manchmal Auch Nur Noch Schon Erst Bereits So Also Deshalb Deswegen Trotzdem Dennoch
    Jedoch Außerdem Zudem Allerdings Somit Sonst Zwar Leider Vielleicht Bitte Ja Nein Nicht Sehr Viel Mehr
    Ganz Fast Etwa Rund Sogar Besonders Insgesamt Daher Dahin Ebenso Hierbei Hierzu Zusammen Gemeinsam Genau
    Ist Sind War Waren Bin Bist Hat Hast Haben Hatte Wird Werden Wurde Kann Kannst Können Muss Soll Gibt
    Willst Möchten Möchtest Kommst Komm Zwei Drei Vier Daraufhin Demnach Ferner Hierfür Infolge Ansonsten
""")
_INFLECTED_OPENER = re.compile(
    r"(?:[MDSK]ein|Ihr|Unser|Eu?e?r|Dies|Jed|Jen|All|Viel|Manch|Einig|Ander|Beid|Welch|Solch|Mehrer|Weiter)"
    r"(?:e[mnrs]?)?|Dar?(?:an|auf|aus|bei|durch|für|gegen|mit|neben|über|um|unter|von|vor|zu|in)"
    r"|\w{3,}(?:lich|erweise|mals|falls)"
)
# After these a number is an ordinal, and before these too.
_BEFORE_ORDINAL = re.compile(
    r"(?i:d(?:e[mnrs]|ie|as)|[aiu]m|[ai]ns|zu[mr]|vom|beim|als|in|zu"
    r"|(?:[mdsk]?ein|ihr|unser|eue?r)(?:e[mnrs]?)?|(?:jed|dies)e[mnrs]?|dessen|deren)|.*[:,;(]|[-–/]"
)
_AFTER_ORDINAL = re.compile(
    r"Jan|Jän|Feb|März|Apr|Mai$|Jun[i]?$|Juli?$|Aug(?:ust)?$|Sep|Okt|Nov|Dez|Jahrhundert|Jahrtausend|Jh|Jt|FC"
    r"|(?i:\w*(?:stock|etage|geschoss|klasse|klassen|platz|mal|geburtstag|todestag|jahrestag|lebensjahr"
    r"|lebensjahres|schuljahr|semester|auflage|kapitel|weltkrieg|liga|sinfonie|symphonie|advent|person"
    r"|halbjahr|quartal|grades|ordnung|spieltag|jubiläum|runde|stunde|preis|rang|bezirk|reihe|fall))$"
)
# 'Vitamin C.' has no initial.
_BEFORE_LETTER = word_set("""
    Vitamin Plan Gruppe Typ Teil Klasse Buchstabe Buchstaben Text Anhang Anlage Punkt Gebäude Haus Raum
    Variante Antwort Aufgabe Lösung Hepatitis Blutgruppe Kategorie Bild Gleis Eingang Größe Ton Achse
""")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, without the space around it."""
    spans, offset = [], 0
    for limit in [*(blank.start() for blank in _BLANK_LINE.finditer(text)), len(text)]:
        paragraph, start = text[offset:limit], 0
        for end in [*_ends(paragraph), len(paragraph)]:
            if stripped := paragraph[start:end].lstrip():
                first = offset + end - len(stripped)
                spans.append((first, first + len(stripped.rstrip())))
            start = end
        offset = limit
    return spans


def _ends(text: str) -> Iterator[int]:
    start = 0
    for mark in _MARK.finditer(text):
        following = _NEXT.match(text, mark.end())
        if not following or not following["word"]:
            continue
        before = text[max(start, mark.start() - _REACH) : mark.start()].lstrip()
        if before and _is_end(mark, before, following):
            start = mark.end()
            yield start


def is_opener(word: str) -> bool:
    return word in _OPENERS or (word[0].isupper() and bool(_INFLECTED_OPENER.fullmatch(word)))


def _is_end(mark: re.Match[str], before: str, following: re.Match[str]) -> bool:
    """`before` is the sentence so far, or its last part."""
    word, closers = following["word"], mark["closers"]
    *earlier, last = before.rsplit(None, 2)
    last = last.lstrip(_LEADING_MARKS) or last
    if word in ",;:.!?…)]" or _stands_in_brackets(mark, before):
        return False
    if not following["space"] or word.islower():
        return _ends_in_haste(mark, before, last, following)
    if mark["mark"].endswith(("..", "…")):
        return last not in ("[", "(") and (is_opener(word) or bool(closers) or following[0].strip() != word)
    if closers and _closes_inner_phrase(before):
        return is_opener(word) or (mark["mark"] == "." and not is_abbreviation(last))
    if mark["mark"] != "." or closers:
        return True
    return _full_stop_ends(mark, before, earlier[-1] if earlier else "", last, word)


def _ends_in_haste(mark: re.Match[str], before: str, last: str, following: re.Match[str]) -> bool:
    """'Ich bin da.Du auch', 'Ich bin da. der Bus nicht', and any full stop in a text without capitals."""
    word, sign = following["word"].capitalize(), mark["mark"]
    in_lower_case = before.islower() or (before[0].islower() and len(before) < _REACH - 9)
    is_quoted = mark["closers"] and following["word"].islower() and not (in_lower_case and sign == ".")
    if "…" in sign or ".." in sign or is_quoted:
        return False
    if not following["space"]:
        is_plain = last.isalpha() and len(last) > 1 and not is_abbreviation(last) and len(sign) == 1
        return is_plain and is_opener(following["word"])
    if sign != ".":
        return (in_lower_case and "(" not in following[0]) or (word in _SUBJECTS and last.isalpha())
    if last.isdecimal():
        return in_lower_case and last != before and word in _SUBJECTS
    last = last.rstrip('“”«")') if in_lower_case else last
    is_word = last.replace("-", "").isalpha() and len(last) > 1
    if not is_word or is_abbreviation(last) or (last in ("dr", "prof", "nr", "hr", "fr", "st")):
        return False
    if word in _SUBJECTS:
        return True
    if "(" in following[0]:
        return False  # 'Wir ___ Kinder. (haben)'
    is_common = word_table().zipf_of(last.casefold()) >= _COMMON_ZIPF and len(last) > 3
    return (in_lower_case and not is_clipped(last)) or (is_common and is_opener(word))


def _stands_in_brackets(mark: re.Match[str], before: str) -> bool:
    """'Er kam (wer weiß? Niemand sah es) sehr spät.'"""
    opened = before.rfind("(")
    if opened <= 0 or ")" in before[opened:] or ")" in mark["closers"]:
        return False
    rest = mark.string[mark.end() : mark.end() + _REACH]
    return ")" in rest and "(" not in rest.partition(")")[0]


def _closes_inner_phrase(before: str) -> bool:
    """A title or aside in mid-sentence, as in 'Wir lesen „Wo ist Walter?“', and not direct speech."""
    opened = max(map(before.rfind, '(„»"‚›'))
    return (
        opened > 0
        and not before[:opened].rstrip(" –-").endswith((":", ","))
        and before[:opened].strip(" –-") != ""
    )


def _full_stop_ends(mark: re.Match[str], before: str, previous: str, last: str, word: str) -> bool:
    if len(last) <= 3 and (spaced := _SPACED_ABBREVIATION_ENDS.search(before[-20:] + ".")):
        last = "".join(spaced[0].split())[:-1]
    if is_leading(last) or (last in BEFORE_NUMBER and word[0].isdigit()):
        return False
    if last in ("usw", "etc", "usf"):
        return not word[0].isdigit()
    if is_abbreviation(last):
        return is_opener(word)
    is_number = bool(_NUMBER.fullmatch(last))
    if not (is_number or len(last) == 1 or ROMAN.fullmatch(last) or _DAY_AND_MONTH.fullmatch(last)):
        # 'die durchschn. Temperatur', 'die Anz. Schüler'. With no article before it, it may be a name.
        may_be_short = last.islower() or bool(previous and _BEFORE_ORDINAL.fullmatch(previous))
        return is_opener(word) or not (may_be_short and is_clipped(last))
    if not previous:
        # A list's numbering, or an initial.
        return is_number and len(last) == 4 and not _AFTER_ORDINAL.match(word)
    if is_opener(word):
        return not previous.endswith(":")
    if is_number:
        return not _is_ordinal(mark, before, previous, last, word)
    if last.isalpha():
        return previous in _BEFORE_LETTER or (
            previous[-1].isdigit() and last in "mglst" and word[0].isalpha()
        )
    return len(last) == 1


def _is_ordinal(mark: re.Match[str], before: str, previous: str, number: str, word: str) -> bool:
    """'im 19. Jahrhundert', 'die 1. und 2. Mannschaft', 'am 3. 10. 2031'; but 'in Raum 12. Kinder ...'."""
    is_year = len(number) == 4 and number.isdigit()
    if _BEFORE_ORDINAL.fullmatch(previous.lstrip(_LEADING_MARKS)):
        return not is_year or (previous.isalpha() and previous not in ("als", "in", "um", "zu"))
    if is_year or word.startswith("00"):
        return not is_year
    continues_row = _ROW_OF_ORDINALS.search(before[-60:])
    return bool(continues_row or _AFTER_ORDINAL.match(word) or _DATE_GOES_ON.match(mark.string, mark.end()))
