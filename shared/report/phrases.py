"""Phrases and numbers in the reader's language."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

Language = Literal["de", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

REPORT_WORDING = Path(__file__).parent / "wording"


@cache
def read_wording(folder: Path, language: str) -> dict[str, dict[str, Any]]:
    """Phrases by section and name. A pair of phrases is the singular and the plural, chosen by `n`."""
    return tomllib.loads((folder / f"{language}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Phrases:
    language: Language
    folder: Path = REPORT_WORDING

    def __call__(self, key: str, **values: object) -> str:
        section, name = key.split(".")
        phrase = read_wording(self.folder, self.language)[section][name]
        if isinstance(phrase, list):
            phrase = phrase[values["n"] != 1]
        shown = {field: self.number(v, 0) if isinstance(v, int) else v for field, v in values.items()}
        return str(phrase).format(**shown)

    def cause(self, code: str, message: str) -> str:
        """A failure in the reader's language, or else in the service's English."""
        return str(read_wording(self.folder, self.language).get("service", {}).get(code, message))

    def number(self, value: float, digits: int = 1) -> str:
        english = f"{value:,.{digits}f}".replace("-", "−")
        return english.translate(str.maketrans(",.", ".,")) if self.language == "de" else english

    def percent(self, share: float) -> str:
        return self("unit.percent", value=self.number(100 * share, 0))
