import csv
import io
import json
import subprocess
import sys
import zipfile

import docx
import pytest
from click.testing import CliRunner

from lesbar.analyzing import running
from lesbar.cli import main
from tests.support.processes import environment, run_lesbar
from worker.extract.blocks import Source
from worker.features.catalogue import BY_NAME

TEXT = "Die Kühe mögen süße Äpfel. Die Remuneration wird von der zuständigen Behörde festgesetzt."


@pytest.fixture
def lesbar(analyzer, monkeypatch, tmp_path):
    monkeypatch.setattr(running, "_analyzer", lambda: analyzer)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text(TEXT, "utf-8")
    return lambda *arguments, **options: CliRunner().invoke(
        main, arguments, catch_exceptions=False, **options
    )


def lines(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_json_is_the_result_of_the_analysis_with_its_source(lesbar, analyzer):
    expected = analyzer.analyze(Source(TEXT), target_level="A2").model_dump(mode="json")
    assert lines(lesbar("analyze", "text.txt", "--format", "json", "--target-level", "a2")) == [
        {"source": "text.txt", **expected}
    ]


def test_a_dash_reads_standard_input(lesbar):
    (result,) = lines(lesbar("analyze", "-", "--format", "json", input=TEXT.encode("cp1252")))
    assert result["text"] == TEXT


def test_a_folder_goes_on_past_bad_files_and_ends_with_a_list_of_them(lesbar, tmp_path):
    (tmp_path / "course/week").mkdir(parents=True)
    for name in ("a.txt", "week/z.md", ".hidden.txt", "~$lock.docx", "photo.png", "broken.pdf"):
        (tmp_path / "course" / name).write_text(TEXT, "utf-8")
    (tmp_path / "empty").mkdir()
    run = lesbar("analyze", "course", "missing.txt", "empty", "text.txt", "--format", "json")
    assert [result["source"] for result in lines(run)] == ["course/a.txt", "course/week/z.md", "text.txt"]
    assert run.exit_code == 1
    heading, *failed = run.stderr.splitlines()
    assert heading == "3 not analysed:"
    assert [(line.split(":")[0].strip(), line.split("[")[-1]) for line in failed] == [
        ("course/broken.pdf", "mislabelled_file]"),
        ("missing.txt", "unreadable_file]"),
        ("empty", "no_documents]"),
    ]


def test_an_archive_gives_a_result_for_each_item(lesbar, tmp_path):
    with zipfile.ZipFile(tmp_path / "course.zip", "w") as archive:
        archive.writestr("one.txt", TEXT)
        archive.writestr("two.html", f"<p>{TEXT}</p>")
    results = lines(lesbar("analyze", "course.zip", "--format", "json"))
    assert [result["source"] for result in results] == ["course.zip#one.txt", "course.zip#two.html"]
    assert results[0]["summary"] == results[1]["summary"]


def test_csv_has_a_row_for_the_document_and_each_sentence_with_all_features(lesbar):
    run = lesbar("analyze", "text.txt", "--format", "csv", "--features")
    header = run.stdout.partition("\n")[0].split(",")
    assert len(header) == len(set(header))
    assert set(BY_NAME) < set(header)
    document, first, second = csv.DictReader(io.StringIO(run.stdout))
    assert [row["unit"] for row in (document, first, second)] == ["document", "sentence", "sentence"]
    assert (first["text"], first["words"], first["amstad"]) == ("Die Kühe mögen süße Äpfel.", "5", "69.7")
    assert (float(document["words_per_sentence"]), first["noun_overlap_local"]) == (6.5, "")
    assert "passive" in second["reasons"].split()


def test_no_cell_of_a_csv_is_a_formula(lesbar, tmp_path):
    (tmp_path / "=a.txt").write_text("@alle Wir treffen uns morgen um acht Uhr.", "utf-8")
    _, row = csv.DictReader(io.StringIO(lesbar("analyze", "=a.txt", "--format", "csv").stdout))
    assert (row["source"], row["text"][:6]) == ("'=a.txt", "'@alle")


def test_the_table_shows_barriers_reasons_and_the_profile_in_colour(lesbar):
    shown = lesbar(
        "analyze", "text.txt", "--target-level", "A1", env={"FORCE_COLOR": "1", "TERM": "xterm"}
    ).stdout
    for expected in ("barrier", "Rare word +", "1.0–1.5", "m█", "does not fit", "too short"):
        assert expected in shown


def test_names_and_text_are_no_markup_or_control_codes_in_the_terminal(lesbar, tmp_path):
    (tmp_path / "[red]\x1b[2J.txt").write_text("Das Wort [bold] steht hier im Satz.", "utf-8")
    shown = lesbar("analyze", "[red]\x1b[2J.txt").stdout
    assert "[red]" in shown
    assert "[bold]" in shown
    assert "\x1b" not in shown


def test_html_is_one_page_for_all_files(lesbar):
    page = lesbar("analyze", "text.txt", "text.txt", "--format", "html", "--language", "en").stdout
    assert page.count("<html") == 1
    assert 'lang="en"' in page
    assert "Remuneration" in page


def test_features_are_refused_where_they_would_not_be_shown(lesbar):
    run = lesbar("analyze", "text.txt", "--features")
    assert (run.exit_code, "--format json" in run.stderr) == (2, True)


def test_a_bad_setting_is_named_without_a_traceback(lesbar):
    run = lesbar("parse", "text.txt", env={"LESBAR_PARSER": "mate"})
    assert run.exit_code == 1
    assert run.stderr.startswith("Error: LESBAR_PARSER: Input should be 'spacy' or 'stanza'")


def test_two_processes_give_what_one_gives_in_the_same_order(lesbar, tmp_path):
    for number in range(20):
        (tmp_path / f"{number:02}.txt").write_text(" ".join([TEXT] * (20 - number)), "utf-8")
    arguments = "analyze", str(tmp_path), "--format", "json"
    assert run_lesbar(*arguments, "--jobs", 2, env=environment()).stdout == lesbar(*arguments).stdout


def test_help_loads_no_model_or_numeric_library():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "lesbar", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "analyze" in run.stdout
    assert "click" in loaded
    assert not loaded & {"numpy", "scipy", "spacy", "sklearn", "torch", "tokenizers", "sqlalchemy", "celery"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_parse_prints_is_scored_alike_from_standard_input(lesbar, line_end):
    trees = lesbar("parse", "text.txt").stdout.replace("\n", line_end)
    (direct,) = lines(lesbar("analyze", "text.txt", "--format", "json"))
    (piped,) = lines(lesbar("analyze", "-", "--format", "json", input=trees.encode()))
    assert piped["summary"] == direct["summary"]
    assert piped["model"]["parser"] != direct["model"]["parser"]


def test_a_handout_is_made_of_one_text(tmp_path):
    file = tmp_path / "text.txt"
    file.write_text("Die Umfrage wird heute gemacht.", "utf-8")
    arguments = ["analyze", str(file), "--target-level", "A1", "--format"]
    handout = CliRunner().invoke(main, [*arguments, "docx", "--gaps", "passive"]).stdout_bytes
    assert "1. wird … gemacht" in [
        paragraph.text for paragraph in docx.Document(io.BytesIO(handout)).paragraphs
    ]
    assert "die Umfrage, -n" in CliRunner().invoke(main, [*arguments, "words"]).stdout
    assert "takes one text" in CliRunner().invoke(main, [*arguments, "docx", str(file)]).stderr
