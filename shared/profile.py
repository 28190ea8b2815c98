"""A class profile as it is sent to the API or kept in a file."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from shared.limits import MAX_PROFILE_WORDS, MAX_WORD_CHARACTERS
from shared.patterns import PATTERNS
from shared.records import ProfileHead
from shared.result import Level


def _tidied(word: str) -> str:
    word = unicodedata.normalize("NFC", " ".join(word.split()))
    if not word or not word.isprintable():
        raise ValueError("Must be a word or phrase of printable characters")
    return word


def _pattern_code(code: str) -> str:
    if code not in PATTERNS:
        raise ValueError("Is not the code of a pattern")
    return code


Words = Annotated[
    list[Annotated[str, Field(max_length=MAX_WORD_CHARACTERS), AfterValidator(_tidied)]],
    Field(max_length=MAX_PROFILE_WORDS),
]
Codes = Annotated[list[Annotated[str, AfterValidator(_pattern_code)]], Field(max_length=1000)]


class Knowledge(BaseModel):
    model_config = ConfigDict(extra="forbid")

    level: Level
    words: Words = Field(default=[], description="Lemmas that the class knows beyond its level.")
    grammar: Codes = Field(default=[], description="Codes from `GET /v1/patterns`, likewise.")

    @model_validator(mode="before")
    @classmethod
    def _without_derived_fields(cls, values: object) -> object:
        """What GET answers can be sent back, or saved to a file."""
        if not isinstance(values, dict):
            return values
        derived = ProfileHead.model_fields.keys() - cls.model_fields.keys()
        return {name: value for name, value in values.items() if name not in derived}


class ProfileChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    level: Level | None = None
    add_words: Words = []
    remove_words: Words = []
    add_grammar: Codes = []
    remove_grammar: list[str] = Field(default=[], max_length=1000)
