"""What Lesbar reads of a launch. The teacher's id, name and e-mail address are not among it."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat

from api.lti.platforms import Identifier

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"


class Context(BaseModel):
    id: Identifier
    title: str | None = None


class Presentation(BaseModel):
    locale: str | None = None


class Claims(BaseModel):
    iss: str
    aud: str | Annotated[list[str], Field(min_length=1)]
    azp: str | None = None
    nonce: str
    exp: FiniteFloat
    deployment_id: Identifier = Field(alias=CLAIM + "deployment_id")
    roles: list[str] = Field(alias=CLAIM + "roles")
    resource_link: dict[str, Any] = Field(alias=CLAIM + "resource_link")
    context: Context | None = Field(default=None, alias=CLAIM + "context")
    presentation: Presentation | None = Field(default=None, alias=CLAIM + "launch_presentation")

    @property
    def language(self) -> str:
        locale = self.presentation and self.presentation.locale
        return "de" if not locale or locale.lower().startswith("de") else "en"
