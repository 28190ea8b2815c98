"""Which of a launch's roles count, under the names that an operator uses."""

import re
from collections.abc import Sequence

VOCABULARY = r"http://purl\.imsglobal\.org/vocab/lis/v2/"
ROLES = ("Administrator", "Instructor", "ContentDeveloper", "TeachingAssistant")

# The principal role comes first, as in "membership#Instructor" and "membership/Instructor#TeachingAssistant".
COURSE_ROLE = re.compile(rf"(?:{VOCABULARY}membership[#/])?({'|'.join(ROLES)})(?:#\w+)?")
ASSISTANT = re.compile(rf"{VOCABULARY}membership/[Ii]nstructor#TeachingAssistant\w*")
SITE_ADMINISTRATOR = re.compile(rf"{VOCABULARY}(?:institution|system)/person#Administrator")


def teaching_roles(claimed: Sequence[str]) -> set[str]:
    """Empty without a role in the course: whoever teaches at the institution may be a learner here."""
    roles = {found[1] for found in map(COURSE_ROLE.fullmatch, claimed) if found}
    if not roles:
        return roles
    # Canvas also sends Instructor for an assistant.
    if any(map(ASSISTANT.fullmatch, claimed)):
        roles = roles - {"Instructor"} | {"TeachingAssistant"}
    if any(map(SITE_ADMINISTRATOR.fullmatch, claimed)):
        roles.add("Administrator")
    return roles
