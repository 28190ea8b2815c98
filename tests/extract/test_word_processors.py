import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.documents import docx, odt
from shared.errors import InputError
from worker.extract.blocks import Source

FORMATS = {"docx": "docx", "odt": "odt", "html": "html", "pdf": "pdf", "txt": "txt:Text (encoded):UTF8"}


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(content)}</w:p>"


def field(kind, inner=""):
    return f'<w:r><w:fldChar w:fldCharType="{kind}">{inner}</w:fldChar></w:r>'


@pytest.mark.parametrize(
    "body",
    [
        paragraph(
            run("Er "),
            f"<w:moveFrom>{run('nie ')}</w:moveFrom><w:moveTo>{run('kommt')}</w:moveTo>",
            run(" heute."),
        ),
        paragraph(run("Er kom"), properties="<w:rPr><w:del/></w:rPr>") + paragraph(run("mt heute.")),
        paragraph(run("E"), properties='<w:framePr w:dropCap="drop"/>') + paragraph(run("r kommt heute.")),
        paragraph(run("Er kommt "), run("nie ", "<w:vanish/>"), run("heute.", '<w:vanish w:val="0"/>')),
        paragraph(run("Er kommt heute."), run("1", '<w:vertAlign w:val="superscript"/>')),
        paragraph(run("Er kommt heute."), run("1", '<w:position w:val="7"/>')),
        paragraph(
            run("Er "),
            field("begin"),
            "<w:r><w:instrText>REF a</w:instrText></w:r>",
            field("separate"),
            run("kommt"),
            field("end"),
            run(" heute."),
        ),
        f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(run('Nie.'))}</w:tc></w:tr>"
        f"<w:tr><w:tc>{paragraph(run('Er kommt heute.'))}</w:tc></w:tr>"
        f"<w:tr><w:tc><w:tcPr><w:vMerge/></w:tcPr>{paragraph(run('Nie.'))}</w:tc></w:tr></w:tbl>",
    ],
    ids=[
        "moved",
        "deleted mark",
        "drop cap",
        "hidden",
        "typed note mark",
        "lifted note mark",
        "field",
        "deleted and merged rows",
    ],
)
def test_docx_is_read_with_all_changes_accepted(sentences, body):
    assert sentences(docx(body)) == ["Er kommt heute."]


@pytest.mark.parametrize(
    "gap",
    [
        '<w:r><w:rPr><w:u w:val="single"/></w:rPr><w:tab/></w:r>',
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        f"<w:sdtContent>{run('Klicken Sie hier.')}</w:sdtContent></w:sdt>",
        field("begin", "<w:ffData><w:textInput/></w:ffData>")
        + field("separate")
        + run("\u2002") * 5
        + field("end"),
    ],
    ids=["underlined tab", "content control", "form field"],
)
def test_every_way_of_leaving_a_gap_in_word_gives_a_gap(sentences, gap):
    assert sentences(docx(paragraph(run("Ich "), gap, run(" Anna.")))) == ["Ich ___ Anna."]


def test_docx_styles_and_footnotes_say_what_is_skipped(skipped):
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Eigen"><w:name w:val="Eigen"/><w:basedOn w:val="berschrift1"/></w:style>'
    )
    body = paragraph(run("Wer kommt?"), properties='<w:pStyle w:val="Eigen"/>') + paragraph(
        run("Er"), '<w:r><w:footnoteReference w:id="2"/></w:r>', run(" kommt.")
    )
    notes = f'<w:footnote w:id="2">{paragraph(run("Das ist Tom."))}</w:footnote>'
    assert skipped(docx(body, styles=styles, footnotes=notes)) == [
        ("heading", "Wer kommt?"),
        ("footnote", "Das ist Tom."),
    ]


def test_odt_is_read_with_all_changes_accepted_and_text_boxes_after_their_paragraph(sentences):
    hidden = '<style:text-properties text:display="none"/>'
    styles = f'<style:style style:name="H" style:family="text">{hidden}</style:style>'
    body = (
        "<text:tracked-changes><text:deletion><text:p>Nie.</text:p></text:deletion></text:tracked-changes>"
        "<text:p>Er <draw:frame><draw:text-box><text:p>Sie geht.</text:p></draw:text-box></draw:frame>"
        '<text:span text:style-name="H">nie </text:span>kommt.</text:p>'
        '<text:section text:display="none"><text:p>Nie.</text:p></text:section>'
        "<table:table><table:table-row><table:table-cell><text:p>Es regnet.</text:p></table:table-cell>"
        "<table:covered-table-cell><text:p>Nie.</text:p></table:covered-table-cell></table:table-row></table:table>"
    )
    assert sentences(odt(body, styles)) == ["Er kommt.", "Sie geht.", "Es regnet."]


@pytest.fixture(scope="module")
def save_as(tmp_path_factory):
    if not (program := shutil.which("soffice") or shutil.which("libreoffice")):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")

    def convert(target):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", target, "--outdir", folder]
        original = Path(__file__).parent / "worksheet.fodt"
        subprocess.run([*command, original], check=True, capture_output=True, timeout=300)
        path = folder / f"worksheet.{target.partition(':')[0]}"
        return Source(path.read_bytes(), None, path.name)

    return convert


def test_a_worksheet_gives_the_same_sentences_and_scores_however_libreoffice_saves_it(save_as, analyzer):
    results = {name: analyzer.analyze(save_as(target)) for name, target in FORMATS.items()}
    found = {name: [sentence.text for sentence in result.sentences] for name, result in results.items()}
    means = [result.summary.score.mean for result in results.values()]

    assert len(found["odt"]) == 27
    assert found == dict.fromkeys(FORMATS, found["odt"])
    assert max(means) - min(means) <= 0.05


def test_a_pdf_with_a_password_is_refused_and_one_that_only_forbids_copying_is_read(save_as, sentences):
    def saved(switch, password):
        options = (
            f'{{"{switch}":{{"type":"boolean","value":"true"}},"{password}":{{"type":"string","value":"x"}}}}'
        )
        return save_as(f"pdf:writer_pdf_Export:{options}").content

    assert len(sentences(saved("RestrictPermissions", "PermissionPassword"))) == 27
    with pytest.raises(InputError, match="password"):
        sentences(saved("EncryptFile", "DocumentOpenPassword"))
