"""What people type at the start of a line to say what it is: bullets, numbers, speakers, greetings."""

import re

MONTHS = "Januar|Jänner|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember"

# The private-use range holds the bullets of Word's Symbol and Wingdings fonts.
_BULLET = (
    r"[•◦▪▫■□●○◯‣⁃·∙►▶▸➢➤➔→⇒✓✔✗☐☑☒❑❒◆◇♦❖★☞\uf000-\uf8ff\U0001f300-\U0001faff✅❌➡]\ufe0f?\s*"
    r"|(?:[-–—−*+>]|[-=]>|\[[ xX]?\]|\( \))\s+|[-–](?=[A-ZÄÖÜ][a-zäöüß])|o\s+(?=[A-ZÄÖÜ])"
)
_NUMBER = (
    r"(?:\(?(?:\d{1,3}[a-z]?|[a-zA-Z]|[ivx]{2,4})\.?\)|\[\d{1,3}\]|\d{1,3}[a-z]?\.|[IVX]{1,4}\.|[ivx]{2,4}\."
    r"|(?:\d{1,2}\.){1,3}\d\.?(?=\s+[A-ZÄÖÜ])(?!\s+(?:Uhr|Mio|Million|Prozent|Euro))"
    r"|[a-h]\.(?!\s*[a-zA-Z]\.))\s+|\d{1,2}[.)](?=[A-ZÄÖÜ][a-zäöüß])|[①-⑳❶-❿]\s*"
    # 'A. Merkel sagt' starts with an initial.
    r"|[A-H]\.\s+(?=(?:D(?:er|ie|as)|Eine?|Ich|Er|Sie|Es|Wir|W(?:er|as|ie|o|ann|arum)|\w+en Sie)\b)"
)
_MARKER = re.compile(rf"(?:{_BULLET}|{_NUMBER}){{1,3}}(?=\S)")
# Nouns that are counted, so that '2. Plätze gibt es nicht' starts with an ordinal.
_COUNTED = re.compile(
    rf"\d{{1,3}}\. ?(?:{MONTHS}|Jahrhunderts?|Klassen?|Stock|Etage|Platz|Plätze|Preise?|Semester|Weltkrieg"
    r"|Advent|Liga|Bundesliga|Auflage|Lehrjahr|Schuljahr|Halbjahr|Quartal|Person|Stunde|Geburtstag|FC"
    r"|(?:und|bis|oder) \d)\b"
)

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


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def split_marker(text: str) -> tuple[str, str]:
    """'a) Wo wohnt Anna?' gives 'a) ' and the question."""
    match = _MARKER.match(text)
    if not match or _COUNTED.match(text):
        return "", text
    return match[0], text[match.end() :]


def is_marker(text: str) -> bool:
    return len(text) < 12 and split_marker(f"{text} Der")[1] == "Der"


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
    return len(text) < 100 and bool(_OPENING.fullmatch(text) or _CLOSING.fullmatch(text))
