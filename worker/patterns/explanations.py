"""Whether a text explains a word where it stands."""

import re

_REACH = 60
_CLOSING = r"[“”\"«»‘’]?"
_OPENING = r"[„\"»«‚]?"
# 'Widerspruch (= Sie sagen nein)', 'Pendler, das heißt ...', 'Frist bedeutet: ...'
_AFTER = re.compile(
    rf"{_CLOSING}(?: ?\((?:=|[^\W\d_][^()\d]{{3,}}\))| =|,? (?:das heißt|d\. ?h\.|also ein)"
    r"|, das (?:ist|sind) | (?:bedeutet|bedeuten|nennt man|versteht man)\b| heißt(?::|,| [a-zäöü]))"
)
# 'Das nennt man Widerspruch.'
_BEFORE = re.compile(
    r"(?:\b[Dd]as heißt|nennt man|[Mm]an nennt|sagt man|[Mm]an sagt (?:dazu|auch)|spricht man von"
    r"|so ?genannte[nmrs]?)"
    rf"(?: (?:auch|das|sie|ihn|es|dazu|dann|ein|eine|einen|einem|einer))*:? {_OPENING}$"
)
# 'Ein Pendler ist ein Mensch, der ...', and in a glossary 'die Frist: ...'.
_OPENS_SENTENCE = re.compile(rf"(?:^|\n|[.!?] )(?:Eine? )?{_OPENING}$")
_DEFINITION = re.compile(rf"{_CLOSING} (?:ist (?:eine?|jemand|etwas|, wenn)|sind [A-ZÄÖÜ]\w+, die)\b")
_OPENS_LINE = re.compile(r"(?:^|\n)(?:[-•*] )?(?:[Dd](?:er|ie|as) |sich )?$")
# A form's 'Aufenthaltstitel: ___' and 'Kaution: 900 Euro' explain nothing.
_GLOSS = re.compile(r"(?:, ?[-–¨]\w{0,3})?(?::| [–-]) [^\W\d_]")


# Most words are followed by nothing that the rules above read, and preceded by none of their verbs.
_MAY_FOLLOW = re.compile(f"{_AFTER.pattern}|{_DEFINITION.pattern}|{_GLOSS.pattern}")
_CUE_BEFORE = re.compile("heißt|nennt|sagt|spricht|genannte")


def is_explained(text: str, spans: list[tuple[int, int]]) -> bool:
    for start, end in spans:
        if _MAY_FOLLOW.match(text, end, end + 2 * _REACH) and _is_explained_after(text, start, end):
            return True
        if text[end : end + 1] != " ":
            before = text[max(start - _REACH, 0) : start]
            if _CUE_BEFORE.search(before) and _BEFORE.search(before):
                return True
    return False


def _is_explained_after(text: str, start: int, end: int) -> bool:
    before = text[max(start - _REACH, 0) : start]
    return bool(
        _AFTER.match(text, end, end + 2 * _REACH)
        or (_DEFINITION.match(text, end) and _OPENS_SENTENCE.search(before))
        or (_GLOSS.match(text, end) and _OPENS_LINE.search(before))
    )
