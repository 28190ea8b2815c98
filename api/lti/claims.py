"""What Lesbar reads of a launch. The teacher's id, name and e-mail address are not among it."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field

from api.lti.platforms import Identifier

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"

# Only roles in the course count: someone who teaches at the institution may be a learner in this course.
# The principal role comes first, as in "membership#Instructor" and "membership/Instructor#TeachingAssistant".
TEACHING_ROLE = re.compile(
    r"(http://purl\.imsglobal\.org/vocab/lis/v2/membership[#/])?"
    r"(Instructor|TeachingAssistant|ContentDeveloper|Administrator)(#\w+)?"
)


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
    deployment_id: Identifier = Field(alias=CLAIM + "deployment_id")
    roles: list[str] = Field(alias=CLAIM + "roles")
    resource_link: dict[str, Any] = Field(alias=CLAIM + "resource_link")
    context: Context | None = Field(default=None, alias=CLAIM + "context")
    presentation: Presentation | None = Field(default=None, alias=CLAIM + "launch_presentation")

    @property
    def teaches(self) -> bool:
        return any(TEACHING_ROLE.fullmatch(role) for role in self.roles)

    @property
    def language(self) -> str:
        locale = self.presentation and self.presentation.locale
        return "de" if not locale or locale.lower().startswith("de") else "en"
