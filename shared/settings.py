"""Settings, read from environment variables that start with LESBAR_."""

import hashlib
import os
import re
from pathlib import Path
from typing import Annotated, Literal

import limits
from platformdirs import user_data_path
from pydantic import Field, IPvAnyNetwork, PositiveFloat, PositiveInt, SecretStr, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

# macOS allows 104 bytes, Linux 108.
MAX_SOCKET_PATH_BYTES = 100


class Settings(BaseSettings):
    """docs/settings.md explains each one."""

    model_config = SettingsConfigDict(env_prefix="LESBAR_", env_ignore_empty=True, hide_input_in_errors=True)

    home: Path = Field(default_factory=lambda: user_data_path("lesbar"))
    database_url: str | None = None
    redis_url: str | None = None
    parser: Literal["spacy", "stanza"] = "spacy"
    parser_model: Path | None = None

    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    pulse_folder: Path | None = None
    public_url: str | None = None
    api_threads: int = Field(default=32, ge=2)
    rate_limit: str = "12000/minute"
    backlog_limit: PositiveInt = 50_000
    metrics_token: SecretStr | None = None
    webhook_networks: Annotated[list[IPvAnyNetwork], NoDecode] = []

    lease_seconds: PositiveFloat = 20
    sweep_seconds: PositiveFloat = 5
    stuck_seconds: PositiveFloat = 120
    job_timeout_seconds: PositiveFloat = 1800

    draft_retention_minutes: PositiveFloat = 15
    document_retention_days: PositiveFloat | None = None
    version_retention_days: PositiveFloat | None = None
    event_retention_days: PositiveFloat | None = None

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("rate_limit")
    @classmethod
    def _readable_rate(cls, rate: str) -> str:
        limits.parse(rate)
        return rate

    @field_validator("webhook_networks", mode="before")
    @classmethod
    def _split(cls, networks: object) -> object:
        return networks.replace(",", " ").split() if isinstance(networks, str) else networks

    @property
    def database(self) -> str:
        """The URL for SQLAlchemy. PostgreSQL's own forms of URL get our driver."""
        if self.database_url is None:
            return f"sqlite:///{self.home / 'lesbar.db'}"
        scheme, _, rest = self.database_url.partition("://")
        return f"postgresql+psycopg://{rest}" if scheme in {"postgres", "postgresql"} else self.database_url

    @property
    def sqlite_path(self) -> Path | None:
        scheme, _, path = self.database.partition(":///")
        return Path(path) if scheme == "sqlite" and path not in ("", ":memory:") else None

    @property
    def redis_socket(self) -> Path:
        """Where `lesbar serve` lets its own Redis listen."""
        path = self.home / "redis.sock"
        # The path stands in URLs, which Celery and redis-py do not unquote alike.
        if len(bytes(path)) <= MAX_SOCKET_PATH_BYTES and re.fullmatch(r"[\w./-]+", str(path), re.ASCII):
            return path
        return (
            Path("/tmp") / f"lesbar-{os.getuid()}-{hashlib.sha256(bytes(path)).hexdigest()[:16]}" / path.name
        )

    @property
    def redis(self) -> str:
        return self.redis_url or f"unix://{self.redis_socket}"
