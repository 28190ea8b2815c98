"""What is declared about each pattern. The TOML files beside this one hold an entry for each."""

import re
import tomllib
from pathlib import Path

from pydantic import BaseModel, Field

from shared.result import Level

_SHOWN_EXAMPLES = 3


class Wording(BaseModel):
    title: str
    explanation: str = Field(description="What the construction is and why learners find it hard.")
    hint: str = Field(description="How to rewrite or teach it.")


class Example(BaseModel):
    before: str = Field(description="A German sentence with the construction.")
    after: str = Field(description="The same content without it.")


class Worded(BaseModel):
    code: str
    de: Wording
    en: Wording

    def in_language(self, language: str) -> Wording:
        return self.en if language == "en" else self.de


class PatternText(Worded):
    level: Level = Field(description="The level at which courses usually teach it.")
    examples: list[str]


class ReasonText(Worded):
    example: Example


class Pattern(Worded, extra="forbid"):
    # The name of its TOML file, and of the module in worker/patterns that has its function.
    family: str
    level: Level
    # False for what is no grammar of its own to learn, such as a sentence's length.
    is_grammar: bool = True
    # When it is found, for the docs.
    rule: str
    # Square brackets mark what must be found. Both lists are run as tests.
    examples: list[str] = Field(min_length=1)
    look_alikes: list[str] = Field(min_length=1)
    rewrite: Example | None = None
    # These make it a reason: regular expressions for the features, as `name` or `domain:name`, through
    # which the sentence model sees it.
    evidence: list[str] = []

    def text(self) -> PatternText:
        examples = [unmarked(example) for example in self.examples[:_SHOWN_EXAMPLES]]
        return PatternText(code=self.code, de=self.de, en=self.en, level=self.level, examples=examples)


def unmarked(example: str) -> str:
    return re.sub(r"[\[\]]", "", example)


PATTERNS = {
    code: Pattern(code=code, family=file.stem, **entry)
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for code, entry in tomllib.loads(file.read_text("utf-8")).items()
}
REASONS = {
    code: ReasonText(code=code, de=pattern.de, en=pattern.en, example=pattern.rewrite)
    for code, pattern in PATTERNS.items()
    if pattern.evidence
}
