"""What Moodle's filters and question types turn into something else before a learner sees it."""

import html
import re

from worker.extract.blocks import FORMULA, GAP

_MLANG_TAG = re.compile(r"\{\s{0,3}mlang(?:\s{1,3}([\w\s,-]{1,200}))?\}", re.IGNORECASE)
_MARKUP = re.compile(r"<[^<>]*>|&nbsp;")
_CLOZE = re.compile(
    r"\{\d{0,3}:(?P<type>SHORTANSWER(?:_C)?|SAC?|MWC?|NUMERICAL|NM|MULTICHOICE(?:_[VH]?S?)?|MC[VH]?S?"
    r"|MULTIRESPONSE(?:_H?S?)?|MRH?S?):(?P<answers>(?>\\.|[^\\{}]|\{[^{}]{0,50}\}){0,4000}+)\}"
)
_ANSWER = re.compile(r"\s*(?:(=)|%(-?\d{1,3}(?:[.,]\d{1,9})?)%)?((?>\\.|[^#\\])*+)")
_TEX = re.compile(
    r"\\\((?:(?!\\\().){1,2000}?\\\)|\\\[(?:(?!\\\[).){1,4000}?\\\]|\$\$[^$]{1,4000}\$\$"
    r"|\[tex\](?:(?!\[tex\]).){1,2000}?\[/tex\]",
    re.DOTALL,
)
_TEMPLATE = re.compile(r"\{(?:GENERICO|POODLL):[^{}]{0,1000}\}")
_NUMBERED_GAP = re.compile(r"\[\[\d{1,3}\]\]")
_PLACEHOLDER = re.compile(r"@@PLUGINFILE@@\S*|\$@[A-Z_]{3,40}(?:\*[\w*]{1,40})?@\$\S*")


def is_german(language: str) -> bool:
    """'de', 'de_du' and 'de-AT' are."""
    return re.split("[_-]", language.strip().lower())[0] == "de"


def choose_language(text: str) -> str:
    """Of neighbouring {mlang} parts, keep what a learner with German as their language sees."""
    kept: list[str] = []
    group: list[tuple[list[str], str]] = []
    position, opening = 0, None
    for tag in _MLANG_TAG.finditer(text):
        if tag[1] and tag[1].strip():
            opening = tag
        elif opening:
            languages = [name.strip().lower() for name in opening[1].split(",")]
            between = text[position : opening.start()]
            # The fallback may stand in a paragraph of its own.
            apart = _MARKUP.sub("", between).strip() if languages == ["other"] else between.strip(" ")
            if apart or not group or languages == group[0][0] or group[-1][0] == ["other"] != group[0][0]:
                kept += [*_shown(group), between]
                group = []
            else:
                group.append(([], between))
            group.append((languages, text[opening.end() : tag.start()]))
            position, opening = tag.end(), None
    return "".join([*kept, *_shown(group), text[position:]])


def _shown(group: list[tuple[list[str], str]]) -> list[str]:
    """A part with no language is the markup between two parts, and stays."""
    named = {name for languages, _ in group for name in languages}
    german = sorted(name for name in named if is_german(name))
    chosen = german[0] if german else "other"
    return [part for languages, part in group if not languages or chosen in languages]


def resolve_markup(text: str) -> str:
    if "{" in text:
        text = _MLANG_TAG.sub("", _CLOZE.sub(_right_answer, _TEMPLATE.sub("", text)))
    if "\\" in text or "$$" in text or "[tex]" in text:
        text = _TEX.sub(FORMULA, text)
    if "[[" in text:
        text = _NUMBERED_GAP.sub(GAP, text)
    return _PLACEHOLDER.sub("", text) if "@" in text else text


def _right_answer(cloze: re.Match[str]) -> str:
    """'{1:MC:ein~%100%einen#Richtig!~einem}' reads 'einen'."""
    best, best_credit = GAP, 0.0
    for alternative in re.split(r"(?<!\\)~", cloze["answers"]):
        parts = _ANSWER.match(alternative)
        assert parts  # Every part of the pattern is optional.
        credit = 100.0 if parts[1] else float((parts[2] or "0").replace(",", "."))
        answer = parts[3]
        if cloze["type"] in ("NUMERICAL", "NM"):
            answer = answer.partition(":")[0]
        elif cloze["type"].startswith(("S", "MW")):
            answer = re.sub(r"(?<!\\)\*", "", answer)  # A wildcard.
        if credit > best_credit and answer.strip():
            best, best_credit = html.unescape(re.sub(r"\\(.)", r"\1", answer)).strip(), credit
    return best
