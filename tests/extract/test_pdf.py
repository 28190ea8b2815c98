import textwrap

import pytest

from benchmarks.documents import Text, pdf, stream

STORY = [
    "Immer mehr Menschen fahren am Morgen mit dem Fahrrad zur Arbeit, weil die Busse voll sind.",
    "Die Stadt baut deshalb neue Wege und stellt am Bahnhof hundert sichere Boxen auf.",
    "Im Winter steigen trotzdem viele Berufstätige wieder in die warme Straßenbahn um.",
]
LINES = textwrap.wrap(" ".join(STORY), 36)
PICTURE = stream(b"\0", b"/Subtype/Image/Width 1/Height 1")


def column(lines, x=60, y=100, leading=14):
    return [Text(x, y + leading * index, line) for index, line in enumerate(lines)]


LEFT, RIGHT = column(LINES[:4]), column(LINES[4:], x=300)
LAYOUTS = {
    "two columns": [LEFT + RIGHT],
    "right column drawn first": [RIGHT + LEFT],
    "columns drawn row by row": [sorted(LEFT + RIGHT, key=lambda text: text.y)],
    "drawn from the bottom up": [column(LINES)[::-1]],
    "imprint on a single page": [[*column(LINES), Text(60, 790, "Alle Rechte sind vorbehalten.")]],
    "double spacing": [column(LINES, leading=26)],
    "drawn twice": [column(LINES) + column(LINES, x=60.3)],
    "word by word": [
        [
            Text(60 + 6 * len(" ".join([*line.text.split()[:n], ""])), line.y, word)
            for line in column(LINES)
            for n, word in enumerate(line.text.split())
        ]
    ],
    "line numbers": [column(LINES) + column(map(str, range(1, len(LINES) + 1)), x=40)],
    "across pages, past footer and footnote": [
        [
            *column(LINES[:4], y=660),
            Text(60, 740, "1 Das ist eine Notiz.", 8),
            Text(60, 800, "Das Blatt ist frei. 1"),
        ],
        [*column(LINES[4:]), Text(60, 800, "Das Blatt ist frei. 2")],
    ],
    "around a caption": [
        [*LEFT, Text(300, 100, "Abb. 1: Ein Rad steht da.", 8), *column(LINES[4:], 300, 130)]
    ],
    "watermark": [[*column(LINES), b"BT /F0 60 Tf .7 .7 -.7 .7 100 600 Tm (Entwurf) Tj ET"]],
    "turned on its side": [[b"0 1 -1 0 842 0 cm", *column(LINES, y=400)]],
    "heading in large type": [[Text(60, 80, "Wer fährt Rad?", 16), *column(LINES)]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_does_not_change_the_sentences(sentences, layout):
    assert sentences(pdf(LAYOUTS[layout])) == STORY


def test_rubbish_that_a_download_appended_is_ignored(sentences):
    assert sentences(pdf([column(LINES)]) + b"\n<p>Download</p>" * 500) == STORY


def test_a_table_without_borders_is_read_cell_by_cell(sentences):
    first = [Text(60, 100, "Tomate"), *column(["Tomaten brauchen viel", "Sonne und Wasser."], x=200)]
    second = [Text(60, 128, "Salat"), Text(200, 128, "Salat mag Schatten.")]
    assert sentences(pdf([first + second])) == [
        "Tomaten brauchen viel Sonne und Wasser.",
        "Salat mag Schatten.",
    ]


def test_a_drawn_line_between_words_is_a_gap(sentences):
    page = [Text(60, 100, "Ich"), b"84 741 m 150 741 l S", Text(156, 100, "Anna.")]
    assert sentences(pdf([page])) == ["Ich ___ Anna."]


def test_the_same_task_at_the_top_of_every_page_is_no_header(sentences):
    pages = [column(["Lesen Sie den Text.", text], y=70, leading=20) for text in ("Er kommt.", "Sie geht.")]
    assert sentences(pdf(pages)) == ["Lesen Sie den Text.", "Er kommt.", "Lesen Sie den Text.", "Sie geht."]


def test_a_scanned_page_among_others_is_reported(reading):
    content = pdf([column(LINES), [b"595 0 0 842 0 0 cm /I Do"]], b"/XObject<</I 3 0 R>>", [PICTURE])
    result = reading(content)
    assert [(passage.kind, passage.page) for passage in result.skipped] == [("scanned_page", 2)]
    assert len(result.sentences) == len(STORY)
