import csv
import io
import re

import docx
import pytest

from shared.handout.glossary import word_list_csv
from shared.handout.worksheet import worksheet
from shared.report.render import render_report
from shared.result import Result
from shared.storage.sentences import SENTENCES_AT_ONCE
from tests.service.rig import refusal

TEXT = """Essen in der Kantine

Eine Umfrage zeigt, was die Leute mittags gern essen.
Viele Gäste möchten Nudeln, Salat oder eine Suppe mit Brot.
Der Koch bereitet jeden Tag drei Essen zu.
Das Gemüse wird am Morgen gekauft. Die Teller werden am Abend gewaschen.

a) Was essen Sie gern?
b) =Umfrage(A1) <b>machen</b>"""


@pytest.fixture
def job(rig, client):
    job = client.submit(TEXT, target_level="A1")
    rig.work()
    return f"/v1/jobs/{job['id']}"


def paragraphs(response):
    assert response.status_code == 200, response.data
    return [paragraph.text for paragraph in docx.Document(io.BytesIO(response.data)).paragraphs]


def test_the_handout_has_the_whole_text_and_each_gloss_names_the_line_of_its_word(client, job):
    found = paragraphs(client.get(f"{job}/worksheet.docx"))
    lines = [line.partition("\t") for line in found[1 : found.index("Neue Wörter")]]
    assert " ".join([found[0], *(text for _, _, text in lines)]).split() == TEXT.split()
    assert [number for number, _, _ in lines][:5] == ["1", "", "", "", "5"]
    for gloss, word in (
        ("die Umfrage, -n", "Umfrage"),
        ("zubereiten, bereitet zu, hat zubereitet", "bereitet"),
    ):
        (number,) = (match[1] for line in found if (match := re.match(rf"{gloss}, Z\. (\d+)", line)))
        assert word in lines[int(number) - 1][2]
    assert any(
        line.startswith("Das Gemüse wird am Morgen gekauft.") for line in found[found.index("Passiv") :]
    )
    assert not re.search(r"\d[.,]\d", " ".join(found))


def test_a_gap_exercise_comes_with_its_key(client, job):
    found = paragraphs(client.get(f"{job}/worksheet.docx?gaps=passive"))
    exercise, key = (
        found[found.index("Übung: Passiv") : found.index("Lösung")],
        found[found.index("Lösung") + 1 :],
    )
    assert re.fullmatch(r"1\. Das Gemüse _+ am Morgen _+\.", exercise[-2])
    assert key == ["1. wird … gekauft", "2. werden … gewaschen"]
    for code in ("future_perfect", "no_such_pattern"):
        assert refusal(client.get(f"{job}/worksheet.docx?gaps={code}")) == (409, "pattern_not_in_text")


def test_what_the_class_knows_is_not_glossed(client, job):
    client.put("/v1/profiles/7b", json={"level": "A1", "words": ["Umfrage"], "grammar": ["passive"]})
    found = paragraphs(client.get(f"{job}/worksheet.docx?profile=7b"))
    assert [line for line in found if line.startswith(("die Umfrage", "Passiv"))] == []
    assert any(line.startswith("zubereiten") for line in found)


def test_the_word_list_opens_in_excel(client, job):
    content = client.get(f"{job}/words.csv").data
    assert content.startswith(b"\xef\xbb\xbf")
    rows = {
        row["Wort"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=";")
    }
    assert rows["die Umfrage, -n"]["Beispiel"] == "Eine Umfrage zeigt, was die Leute mittags gern essen."
    assert rows["die Umfrage, -n"]["Zeile"] == "1"


def test_a_sentence_that_looks_like_a_formula_stays_text(rig, client):
    job = client.submit("=Die Umfrage ist heute da.", target_level="A1")
    rig.work()
    assert "\"'=Die Umfrage" in client.get(f"/v1/jobs/{job['id']}/words.csv").text


@pytest.mark.parametrize("text", ["12 345", "Der Bescheid\x0b ist da.\x01", "Wort" * 200])
def test_an_odd_text_without_a_target_gives_a_handout(rig, client, text):
    job = client.submit(text)
    rig.work()
    assert paragraphs(client.get(f"/v1/jobs/{job['id']}/worksheet.docx"))


def test_an_unfinished_job_has_no_handout(client):
    job = client.submit(TEXT)
    assert refusal(client.get(f"/v1/jobs/{job['id']}/worksheet.docx")) == (409, "job_not_finished")


PROSE = "Eine Umfrage zeigt, was die Leute mittags gern essen. Viele Gäste möchten Nudeln."


@pytest.mark.parametrize(
    ("text", "title", "headings"),
    [
        (PROSE, "Kantine <1> & Co", ["Kantine <1> & Co"]),
        (TEXT, "Lektion 3", ["Essen in der Kantine"]),
        (PROSE, "scan_12.pdf", []),
        (PROSE, "Eine Umfrage zeigt, was die …", []),
        (PROSE, None, []),
    ],
)
def test_a_text_without_a_heading_gets_the_title_that_its_document_was_given(
    rig, client, text, title, headings
):
    job = client.submit(text, title=title)
    draft = client.submit(text, draft=True, document_id=job["document_id"])
    rig.work()
    for each in (job, draft):
        sheet = docx.Document(io.BytesIO(client.get(f"/v1/jobs/{each['id']}/worksheet.docx").data))
        assert [line.text for line in sheet.paragraphs if line.style.name == "Heading 1"] == headings


@pytest.mark.parametrize("draft", [False, True])
def test_the_service_renders_what_the_command_line_renders_from_the_whole_result(rig, client, draft):
    client.put("/v1/profiles/7b", json={"level": "A1", "words": ["Umfrage"], "grammar": ["passive"]})
    job_id = client.submit("\n\n".join([TEXT] * (SENTENCES_AT_ONCE // 5)), draft=draft)["id"]
    rig.work()
    whole = Result.model_validate_json(client.get(f"/v1/jobs/{job_id}/result?profile=7b").data)
    assert len(whole.sentences) > SENTENCES_AT_ONCE
    report = client.post("/web/report", json={"job_id": job_id, "title": "T", "profile": "7b"})
    assert report.text == "".join(render_report([("T", whole)]))
    assert client.get(f"/v1/jobs/{job_id}/words.csv?profile=7b").data == word_list_csv(whole)
    sheet = docx.Document(io.BytesIO(worksheet(whole)))
    assert paragraphs(client.get(f"/v1/jobs/{job_id}/worksheet.docx?profile=7b")) == [
        line.text for line in sheet.paragraphs
    ]
