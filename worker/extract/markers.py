"""What people type at the start of a line to say what it is: bullets, numbers, speakers, greetings."""

import re
from collections.abc import Container

from worker.german.word_set import word_set

# Written with a capital only at the start of a sentence.
OPENERS = word_set("""
    Der Die Das Den Dem Des Ein Eine Einen Einem Einer Ich Du Er Es Wir Man Mein Meine Sein Seine Unser Unsere
    Dein Deine Dieser Diese Dieses Am Im In An Auf Aus Bei Beim Mit Nach Seit Von Vor Zu Zum Zur Für Um Über
    Unter Und Aber Oder Doch Denn Wenn Weil Als Da Dann Danach Dort Hier Heute Gestern Jetzt So Auch Wer Was
    Wie Wo Wann Warum Woher Wohin Welche Welcher Welches Viele Alle Jeder Jede Jedes Jeden Immer Manche Dass
""")
MONTHS = "Januar|Jänner|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"

# The bullets of Word's Symbol and Wingdings fonts are in the private-use range, or pasted as 'ü' or 'Ø'.
_BULLET = (
    r"[•◦▪▫■□●○◯‣⁃·∙►▶▸➢➤➔→⇒✓✔✗☐☑☒❑❒◆◇♦❖★☞\uf000-\uf8ff\U0001f300-\U0001faff✅❌➡]\ufe0f?\s*"
    r"|(?:[-–—−*+>]|[-=]>|\[[ xX]?\]|\( \))\s+|[-–](?=[A-ZÄÖÜ][a-zäöüß])|[oüvØ§]\s+(?=[A-ZÄÖÜ])"
)
_NUMBER = (
    r"(?:(?:\(?(?:\d{1,3}[a-z]?|[a-lA-L]|[ivx]{1,4})|[m-zM-Z])\.?\)|\[\d{1,3}\]"
    r"|\d{1,3}[a-z]?\.|[IVX]{1,4}\.|[ivx]{2,4}\."
    r"|(?:\d{1,2}\.){1,3}\d\.?(?=\s+[A-ZÄÖÜ])(?!\s+(?:Uhr|Mio|Million|Prozent|Euro))"
    r"|[a-h]\.(?!\s*[a-zA-Z]\.))\s+|\d{1,2}[.)](?=[A-ZÄÖÜ][a-zäöüß])|[①-⑳❶-❿]\s*"
    # Only in front of a sentence's first word, unlike the '3' of '3 Kinder' and the initial of 'A. Merkel'.
    rf"|(?:[A-H]\.?|[a-h]|\d{{1,2}}[a-h]?)\s+(?=(?:{'|'.join(sorted(OPENERS))}|Sie \w+t|\w+n Sie)(?![\w-]))"
)
_MARKER = re.compile(rf"(?:{_BULLET}|{_NUMBER}){{1,3}}(?=\S)")
# Nouns that are counted, so that '2. Plätze gibt es nicht' starts with an ordinal.
_COUNTED = re.compile(
    rf"\d{{1,3}}\. ?(?:{MONTHS}|Jahrhunderts?|Klassen?|Stock|Etage|Platz|Plätze|Preise?|Semester|Weltkrieg"
    r"|Advent|Liga|Bundesliga|Auflage|Lehrjahr|Schuljahr|Halbjahr|Quartal|Person|Stunde|Geburtstag|FC"
    r"|Jahrestag|Jahrtausends?|Tag|Woche|Jahr|Mal|Reihe|Versuch|Generation|Mannschaft|Obergeschoss"
    r"|(?:und|bis|oder) \d)\b"
)
_BARE_NUMBER = re.compile(r"(\d{1,2})\s+(?=[A-ZÄÖÜ„_])")
_DATE = re.compile(rf"\d+\. ?(?:{MONTHS})\b")

_NAME = r"(?:[A-ZÀ-ÖØ-ÞĀ-Ž][\w'’*/-]{0,30}\.?|\d{1,3}[a-z]?(?:\.\d{1,2})?)"
_LABEL = re.compile(
    rf"(?=\D)(?!\w+e?n Sie\b){_NAME}(?: (?:(?:von|van|de|und) )?{_NAME}){{0,3}}"
    r"(?: [a-z]\)?)?(?: ?\([^()]{1,40}\))? ?:(?= |$)"
)
# 'Merke: ...' is a label too, but these open a sentence that a reader takes as one.
_ADVERBS = re.compile(r"(?:Also|Aber|Denn|Und|Doch|Kurz|Übrigens|Trotzdem|Deshalb|Das heißt|Nein|Ja):")

_CAPTION = re.compile(
    r"(?:Abb\.|Abbildung|Tab\.|Tabelle|Grafik|Diagramm|Schaubild) ?\d[\d.]{0,5}[a-z]?"
    r"(?::| [–-] | (?=[A-ZÄÖÜ])|$)"
)

_ADDRESSEE = r"(?:(?!Sie\b)[A-ZÄÖÜ][\w.*:/'-]{0,30}+|und|liebe[rs]?|sehr geehrter?|zusammen|alle)"
_OPENING = re.compile(
    r"(?:Meine? liebe[rs]?|Liebe(?:[/*:]?r|s)?|Sehr geehrte(?:[/*:]?r|s)?|Werter?)"
    rf"(?:,? {_ADDRESSEE}){{1,9}}[,!]?"
    rf"|(?:Hallo|Hi|Hey|Moin|Servus|Guten (?:Tag|Morgen|Abend))(?:,? {_ADDRESSEE}){{0,5}},"
)
_CLOSING = re.compile(
    r"(?:(?:Mit )?(?:[Gg]anz |[Vv]ielen? )?(?i:freundlich|herzlich|best|lieb|viel|schön|kollegial)e[mnr]? "
    r"Gr(?:ü(?:ß|ss)en?|u(?:ß|ss))(?: (?:aus|von|und) [\w ]{1,30})?|Hochachtungsvoll|Grüße|Gruß|MfG|LG|VG"
    r"|Alles Liebe|Bis bald(?!!)|Herzlichst)"
    r"(?:[,!]?|,? (?:[Dd]eine? |[Ee]ure |[Ee]uer )?(?:[A-ZÄÖÜ][\w.-]{0,30}+ ?){1,3}(?<!\.))"
)


def split_marker(text: str, numbers: Container[int | None] = ()) -> tuple[str, str]:
    """'a) Wo wohnt Anna?' gives 'a) ' and the question. `numbers` are those of the items around it."""
    match = _MARKER.match(text)
    if match and _COUNTED.match(text):
        number = int(text.partition(".")[0])
        if _DATE.match(text) or not (number - 1 in numbers or number + 1 in numbers):
            return "", text
    if not match and (bare := _BARE_NUMBER.match(text)):
        number = int(bare[1])
        match = bare if number in numbers and (number - 1 in numbers or number + 1 in numbers) else None
    return (match[0], text[match.end() :]) if match else ("", text)


def bare_number(text: str) -> int | None:
    """The 2 of '2 Tom trinkt Tee.' Only its neighbours tell it from that of '2 Kinder spielen.'"""
    match = _BARE_NUMBER.match(text)
    return int(match[1]) if match else None


def is_marker(text: str) -> bool:
    """By itself. A bare number might be anything."""
    return len(text) < 12 and not text.isdecimal() and split_marker(f"{text} Der")[1] == "Der"


def split_label(text: str) -> int:
    """The length of a leading 'Frau Klein:' or 'Aufgabe 2:', or 0. 'Er sagt:' is no label."""
    match = _LABEL.match(text) if ":" in text[:90] else None
    return match.end() if match and not _ADVERBS.match(text) else 0


def is_caption(text: str) -> bool:
    """'Abb. 2: Der Hafen', but not 'Abbildung 2 zeigt den Hafen.'"""
    return bool(_CAPTION.match(text))


def is_closing(text: str) -> bool:
    return len(text) < 100 and bool(_CLOSING.fullmatch(text))


def is_salutation(text: str) -> bool:
    """A letter's 'Liebe Eltern,' or 'Viele Grüße'. 'Hallo!' is a sentence."""
    if len(text) >= 100:
        return False
    if text.islower() and text.count(" ") < 5 and text.endswith(","):
        text = text.title().replace(" Geehrte", " geehrte")
    return bool(_OPENING.fullmatch(text) or _CLOSING.fullmatch(text))
