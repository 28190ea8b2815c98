"""The little of CSS that decides whether text is seen, and whether it stands out."""

import re
from collections.abc import Iterable, Sequence

from worker.extract.runs import Look

_DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|mso-hide|mso-list|mso-element|font-weight|font-size|vertical-align"
    r"|text-decoration(?:-line)?|(?:min-)?width|padding(?:-left|-right)?|border(?:-bottom)?(?:-style)?)\s*:\s*([^;!]{0,40})"
)
_HIDING = {
    ("display", "none"),
    ("visibility", "hidden"),
    ("mso-hide", "all"),
    ("mso-list", "ignore"),
    ("mso-element", "comment-list"),
    ("mso-element", "comment"),
}
_SIZE = re.compile(r"(\d{1,3}(?:\.\d{1,9})?|\.\d{1,9})(pt|px|rem|em|%)")
_LINE = re.compile("solid|dotted|dashed|underline")
_WIDTHS = ("width", "min-width", "padding")
_OTHER_UNIT = re.compile(r"[1-9][\d.]*(?:cm|ch|in)|[1-9]\d+mm")
_NAMED_SIZES = {"small": 10.0, "medium": 12.0, "large": 13.9, "x-large": 18.0, "xx-large": 24.0}
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*([.#][\w-]+)")


class StyleSheet:
    """Rules for one class or id. Rules inside @media and longer selectors may not apply, so they are left."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        for sheet in sheets:
            depth, selectors = 0, ""
            for piece in re.finditer(r"([^{}]*)([{}]|$)", re.sub(r"(?s)/\*.*?(?:\*/|$)", "", sheet)):
                if piece[2] == "{":
                    depth, selectors = depth + 1, piece[1].rpartition(";")[2].replace("<!--", "")
                elif piece[2]:
                    if depth == 1:
                        self._add(selectors, piece[1])
                    depth, selectors = max(depth - 1, 0), ""

    def _add(self, selectors: str, body: str) -> None:
        declared = dict(_DECLARATION.findall(body.lower()))
        for selector in selectors.split(",") if declared else ():
            if simple := _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                self._rules.setdefault(simple[1], {}).update(declared)

    def style_of(self, classes: Sequence[str], identifier: str | None) -> str:
        if not self._rules:
            return ""
        rules = [self._rules.get(name, {}) for name in [*(f".{name}" for name in classes), f"#{identifier}"]]
        return "".join(f"{name}:{value};" for rule in rules for name, value in rule.items())


def restyled(look: Look, style: str) -> Look:
    if not style:
        return look
    for name, written in dict(_DECLARATION.findall(style.lower())).items():
        value = written.strip()
        if (name, value) in _HIDING:
            look = look._replace(hidden=True)
        elif name == "font-weight":
            look = look._replace(bold=value in ("bold", "bolder", "600", "700", "800", "900"))
        elif name == "vertical-align" and value == "super":
            look = look._replace(raised=True)
        elif name.startswith("text-decoration"):
            look = look._replace(underlined="underline" in value)
        elif name == "font-size":
            look = look._replace(size=_points(value, look.size))
    return look


def draws_gap(style: str) -> bool:
    """An element with no text and this style shows a line or box to write in."""
    declared = {name: value.strip() for name, value in _DECLARATION.findall(style.lower())}
    is_drawn = any(
        name.startswith(("border", "text-dec")) and _LINE.search(v) for name, v in declared.items()
    )
    widths = [value.split()[-1] for name, value in declared.items() if value and name.startswith(_WIDTHS)]
    return is_drawn and any(_points(width, 12) > 12 or _OTHER_UNIT.fullmatch(width) for width in widths)


def _points(value: str, inherited: float) -> float:
    size = _SIZE.fullmatch(value)
    if not size:
        return _NAMED_SIZES.get(value, inherited)
    unit = {"pt": 1, "px": 0.75, "rem": 12, "em": inherited, "%": inherited / 100}[size[2]]
    return round(float(size[1]) * unit, 1)
