"""Settings, read from environment variables that start with LESBAR_."""

from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="LESBAR_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("lesbar"))
    database_url: str | None = None
    redis_url: str | None = None
    parser: Literal["spacy", "stanza"] = "spacy"
    parser_model: Path | None = None
