import json
import textwrap
from pathlib import Path

import pytest

from benchmarks.documents import docx, odt, zipped

WORKSHEETS = Path(__file__).parent / "worksheets"
EXPECTED = json.loads((WORKSHEETS / "expected.json").read_text(encoding="utf-8"))
STORY = [
    "Die Honigbiene lebt in einem großen Staat, in dem jedes Tier eine feste Aufgabe übernimmt.",
    "Im Frühling fliegen die Arbeiterinnen täglich viele Kilometer zu blühenden Wiesen und Obstgärten.",
    "Wenn eine Sammlerin reichlich Nahrung findet, zeigt sie den anderen mit einem Tanz die Richtung.",
    "Der Imker öffnet die Kästen vorsichtig und schleudert den fertigen Honig aus den Waben.",
    "Im Winter rücken alle Bienen eng zusammen und wärmen ihre Königin mit zitternden Muskeln.",
]
LINES = list(enumerate(textwrap.wrap(" ".join(STORY), 45), 1))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_worksheet_gives_its_sentences_whole(sentences, name):
    found = sentences((WORKSHEETS / name).read_bytes(), name)
    assert [text for text in EXPECTED[name]["sentences"] if text not in found] == []
    assert [text for text in EXPECTED[name]["absent"] if any(text in own for own in found)] == []


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def fifth(number):
    return "" if number % 5 else number


TABLES = {
    "every fifth, on the left": [(fifth(number), line) for number, line in LINES],
    "every line, on the right": [(line, number) for number, line in LINES],
    "with a head and glosses": [
        ("Zeile", "Text", "Wörter"),
        *((fifth(number), line, "der Staat" * (number == 2)) for number, line in LINES),
    ],
    "numbered sentences": list(enumerate(STORY, 1)),
}


def table(rows, table, row, cell):
    return table.format("".join(row.format("".join(map(cell.format, own))) for own in rows))


@pytest.mark.parametrize("layout", TABLES)
def test_line_numbers_in_a_table_leave_the_sentences_whole(sentences, layout):
    rows = TABLES[layout]
    word = table(rows, "<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", f"<w:tc><w:p>{run('{}')}</w:p></w:tc>")
    writer = table(
        rows,
        "<table:table>{}</table:table>",
        "<table:table-row>{}</table:table-row>",
        "<table:table-cell><text:p>{}</text:p></table:table-cell>",
    )
    page = table(rows, "<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>")
    assert sentences(docx(word)) == sentences(odt(writer)) == sentences(page, "a.html") == STORY


@pytest.mark.parametrize("pattern", ["{0} {1}", "{0:02}\t{1}", "({0}) {1}", "{1}\t{2}", "{2}  {1}"])
def test_typed_line_numbers_leave_the_sentences_whole(sentences, pattern):
    assert (
        sentences("\n".join(pattern.format(number, line, fifth(number)) for number, line in LINES)) == STORY
    )


def test_the_halves_of_a_matching_task_are_not_joined(sentences):
    halves = ["Ich bleibe zu Hause,", "Er lernt Deutsch,", "Wir gehen spazieren,", "Sie ruft an,"]
    ends = ["wenn es warm ist.", "weil es regnet.", "sobald sie da ist.", "damit er Arbeit findet."]
    rows = zip("1234", halves, "abcd", ends, strict=True)
    found = sentences(table(rows, "<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>"), "a.html")
    assert set(found) <= {*halves, *ends}


def test_a_tab_is_a_gap_where_its_stop_draws_a_line(sentences):
    styles = (
        '<w:style w:styleId="G"><w:pPr><w:tabs><w:tab w:val="left" w:leader="dot" w:pos="900"/></w:tabs>'
        "</w:pPr></w:style>"
    )
    tab = "<w:r><w:tab/></w:r>"
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="G"/></w:pPr>{run("1.")}{tab}{run("Er geht nach")}{tab}{run(".")}</w:p>'
    )
    style = (
        '<style:style style:name="G" style:family="paragraph"><style:paragraph-properties><style:tab-stops>'
        '<style:tab-stop style:leader-style="solid"/>'
        "</style:tab-stops></style:paragraph-properties></style:style>"
    )
    text = '<text:p text:style-name="G">1.<text:tab/>Er geht nach<text:tab/>.</text:p>'
    assert sentences(docx(body, styles=styles)) == sentences(odt(text, style)) == ["Er geht nach ___."]


@pytest.mark.parametrize(
    ("font", "code", "shown"),
    [("Wingdings", "F0E0", "→ "), ("Symbol", "F02B", None), ("Webdings", "F021", "")],
)
def test_a_symbol_does_not_glue_two_words_together(sentences, font, code, shown):
    symbol = f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'
    expected = "Wir lernen warm+kalt." if shown is None else f"Wir lernen warm {shown}kalt."
    assert sentences(docx(f"<w:p>{run('Wir lernen warm')}{symbol}{run('kalt.')}</w:p>")) == [expected]


def test_smart_art_is_read_after_its_paragraph(sentences):
    shapes = "".join(f"<pt><t><p><r><t>{text}</t></r></p></t></pt>" for text in ("Es regnet.", "Wolken"))
    link = '<Relationship Id="d" Type="x/diagramData" Target="diagrams/data1.xml"/>'
    drawing = '<w:r><w:drawing><d:relIds xmlns:d="urn:d" xmlns:r="urn:r" r:dm="d"/></w:drawing></w:r>'
    main = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    parts = {
        "[Content_Types].xml": "<Types/>",
        "word/_rels/document.xml.rels": f"<Relationships>{link}</Relationships>",
        "word/diagrams/data1.xml": f"<dataModel><ptLst>{shapes}</ptLst></dataModel>",
        "word/document.xml": f'<w:document xmlns:w="{main}"><w:body><w:p>{drawing}{run("Sieh her.")}</w:p>'
        "</w:body></w:document>",
    }
    assert sentences(zipped(parts)) == ["Sieh her.", "Es regnet."]


def test_a_paragraph_that_a_field_hides_is_left_out(sentences):
    hidden = '<text:p><text:hidden-paragraph text:is-hidden="true"/>Das ist die Lösung.</text:p>'
    assert sentences(odt(f"{hidden}<text:p>Was fehlt hier?</text:p>")) == ["Was fehlt hier?"]


@pytest.mark.parametrize(
    "apparatus",
    [
        "Inhalt\nWo leben Bienen?\t2\nWir machen Honig\t3\nWas haben wir gelernt?\t5",
        "Wo leben Bienen? ........ 2\nWir machen Honig ........ 3\nWas haben wir gelernt? ........ 5",
        "Quellen\n\nWabe, Petra: Bienen in der Stadt. Ein Ratgeber. Kiel: Nordverlag 2018.\n\n"
        "Imkerbund (2020): Wie entsteht Honig? Berlin.",
        "Stich, K. & Wabe, P. (2011). Das Jahr der Biene. Bonn.",
    ],
)
def test_contents_and_bibliographies_are_not_scored(sentences, apparatus):
    assert sentences(f"{STORY[0]}\n\n{apparatus}\n\n{STORY[1]}") == STORY[:2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Literatur\n\nGoethe starb 1832. Er lebte in Weimar.",
            ["Goethe starb 1832.", "Er lebte in Weimar."],
        ),
        (
            "KÖNIG Wer ist da?\nMAGD Ich bin es.\nKÖNIG Komm herein.",
            ["Wer ist da?", "Ich bin es.", "Komm herein."],
        ),
        (
            "Nein. Ich bleibe.\nDoch. Du gehst.\nNein. Nie.",
            ["Nein.", "Ich bleibe.", "Doch.", "Du gehst.", "Nein.", "Nie."],
        ),
        ("Die wirtsch. Lage ist gut. Kinder spielen.", ["Die wirtsch. Lage ist gut.", "Kinder spielen."]),
        ("Ich treffe Kathr. Kinder spielen.", ["Ich treffe Kathr.", "Kinder spielen."]),
        ("kommst du? ich warte. „ja“, sagt er.", ["kommst du?", "ich warte.", "„ja“, sagt er."]),
        ("Wir essen 🍕 Pizza im Park ❤️ Kommst du auch?", ["Wir essen 🍕 Pizza im Park ❤️", "Kommst du auch?"]),
        ("Die wichƟge Ak\ufffdon beginnt fr\ufffdh.", ["Die wichtige Aktion beginnt früh."]),
        (
            "Der Mond steht über unserm Haus\nDie Katze schleicht zur Tür hinaus.\n"
            "Ein Stern geht auf in dunkler Nacht\nDer Hund am Tor hält leise Wacht.",
            [
                "Der Mond steht über unserm Haus Die Katze schleicht zur Tür hinaus.",
                "Ein Stern geht auf in dunkler Nacht Der Hund am Tor hält leise Wacht.",
            ],
        ),
        ("Ich heiße Anna\nIch wohne in Bonn\nIch lerne Deutsch\nIch mag Musik.", "lines"),
    ],
)
def test_sentences_are_found_in_plays_verse_and_haste(sentences, text, expected):
    assert sentences(text) == (text.split("\n") if expected == "lines" else expected)


def test_a_box_in_markdown_is_read_and_its_title_is_a_heading(sentences, skipped):
    text = '::: tip Merke\nDer Hund bellt.\n:::\n\n??? note "Hinweis"\n    Die Katze schläft.\n'
    assert sentences(text, "a.md") == ["Der Hund bellt.", "Die Katze schläft."]
    assert skipped(text, "a.md") == [("heading", "Merke"), ("heading", "Hinweis")]
