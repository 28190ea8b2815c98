"""A launch does the daily work. Only the roles that the operator names delete for good."""

import pytest

from tests.lti.launching import launch, outcome, teacher
from tests.lti.platform import ASSISTANT, INSTRUCTOR, LEARNER, MEMBERSHIP

VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2"
# What Moodle adds for a site administrator, or for `mod/lti:admin`.
MOODLE_ADMIN = [f"{VOCABULARY}/system/person#Administrator", f"{VOCABULARY}/institution/person#Administrator"]


def may_erase(platform, *roles):
    platform.roles = list(roles)
    with teacher(platform) as client:
        return client.get("/v1/me").json()["may_erase"]


def test_moodles_non_editing_teacher_works_but_deletes_nothing(platform, school):
    with teacher(platform) as client:
        job = client.submit("Der Hund schläft.")
        document = f"/v1/documents/{job['document_id']}"
        client.wait(client.submit("Der Hund schläft im Garten.", document_id=job["document_id"])["id"])
        client.patch(document, json={"title": "Hund"}).raise_for_status()
        client.put("/v1/profiles/7b", json={"level": "A2"}).raise_for_status()
        for path in document, "/v1/courses/42":
            refused = client.delete(path)
            assert refused.status_code == 403
            assert "may_not_erase" in refused.text
    assert school.get(document).json()["version"] == 2
    assert school.get("/v1/me").json()["may_erase"]


def test_a_named_role_deletes_in_its_own_course_until_it_is_taken_away(platform, school, lesbar):
    own, kept, other = (
        f"/v1/documents/{school.submit('Der Hund schläft.', course_id=course)['document_id']}"
        for course in ("42", "42", "43")
    )
    lesbar("lti", "may-erase", platform.id, "Instructor")
    with teacher(platform) as client:
        assert [client.delete(path).status_code for path in (own, other)] == [204, 204]
        lesbar("lti", "may-erase", platform.id, "nobody")
        assert client.delete(kept).status_code == 403
    assert [school.get(path).status_code for path in (own, kept, other)] == [404, 200, 200]


def test_an_administrator_erases_only_once_named_and_only_as_a_teacher_of_the_course(platform, lesbar):
    assert not may_erase(platform, INSTRUCTOR, *MOODLE_ADMIN)
    lesbar("lti", "may-erase", platform.id, "Administrator")
    assert may_erase(platform, INSTRUCTOR, *MOODLE_ADMIN)
    assert may_erase(platform, f"{MEMBERSHIP}#Administrator")
    assert not may_erase(platform, INSTRUCTOR)
    platform.roles = [LEARNER, *MOODLE_ADMIN]
    assert outcome(launch(platform)) == (403, "not_a_teacher")


@pytest.mark.parametrize("assistant", [ASSISTANT, f"{MEMBERSHIP}/instructor#TeachingAssistant"])
def test_canvass_assistant_is_no_instructor_though_it_sends_both_roles(platform, lesbar, assistant):
    lesbar("lti", "may-erase", platform.id, "Instructor")
    assert not may_erase(platform, assistant, INSTRUCTOR)
    lesbar("lti", "may-erase", platform.id, "TeachingAssistant")
    assert may_erase(platform, assistant, INSTRUCTOR)


def test_the_roles_are_checked_listed_and_kept_when_the_details_change(platform, school, lesbar):
    for roles in ["Learner"], ["nobody", "Instructor"]:
        assert "Name some of" in lesbar("lti", "may-erase", platform.id, *roles, fails=True)
    lesbar("lti", "may-erase", platform.id, "Instructor", "Administrator")
    lesbar("lti", "register", school.tenant, *platform.options())
    assert f"{platform.client_id}\t3\tAdministrator,Instructor" in lesbar("lti", "list")
