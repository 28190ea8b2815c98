import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.documents import Text, pdf, stream
from shared.errors import InputError
from worker.extract.blocks import Source
from worker.extract.formats import extract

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


def test_a_warning_that_a_server_wrote_in_front_is_ignored(sentences):
    assert sentences(b"<b>Warning</b>: headers already sent\n" + pdf([column(LINES)]), "a.pdf") == STORY


def test_columns_come_before_the_questions_below_them_whichever_is_drawn_first(sentences):
    question = [Text(60, 170, "Wer fährt Rad?")]
    assert sentences(pdf([LEFT + RIGHT + question])) == [*STORY, "Wer fährt Rad?"]
    assert sentences(pdf([question + LEFT + RIGHT])) == [*STORY, "Wer fährt Rad?"]


def test_text_flows_around_a_picture(sentences):
    lines = [*textwrap.wrap(STORY[0], 76), *textwrap.wrap(" ".join(STORY[1:]), 30)]
    page = [*column(lines), b"q 200 0 0 90 255 632 cm /I Do Q"]
    assert sentences(pdf([page], b"/XObject<</I 3 0 R>>", [PICTURE])) == STORY


def test_a_gloss_is_set_aside_though_it_is_drawn_within_the_text(sentences, skipped):
    lines = column(LINES)
    content = pdf([[*lines[:2], *column(["der Bus:", "ein Wagen"], 290, 114), *lines[2:]]])
    assert (sentences(content), skipped(content)) == (STORY, [("margin", "der Bus: ein Wagen")])


def test_a_drop_cap_joins_its_word(sentences):
    page = [Text(60, 114, "I", 30), *column([LINES[0][1:], LINES[1]], 80), *column(LINES[2:], y=128)]
    assert sentences(pdf([page])) == STORY


def test_a_line_to_write_on_may_open_a_sentence_but_an_underline_is_no_gap(sentences):
    page = [b"60 741 m 120 741 l S", Text(126, 100, "bin heute müde."), b"150 741 m 180 741 l S"]
    assert sentences(pdf([page])) == ["___ bin heute müde."]


def test_spaced_letters_and_justified_words_are_told_apart(sentences):
    spaced = b"[(Er ist )-400(s)-400(e)-400(h)-400(r)-400( schlau.)] TJ"
    justified = b"[(Sie)-700( )-700(mag)-700( )-700(Vitamin)-700( )-700(C)-700( )-700(nicht.)] TJ"
    page = [b"BT /F0 10 Tf 60 700 Td %s 0 -40 Td %s ET" % (spaced, justified)]
    assert sentences(pdf([page])) == ["Er ist sehr schlau.", "Sie mag Vitamin C nicht."]


def test_the_raised_accent_of_a_capital_finds_its_letter(sentences):
    assert sentences(pdf([[Text(60, 100, "Wir essen Apfel gern."), Text(120, 97.5, "¨")]])) == [
        "Wir essen Äpfel gern."
    ]


def test_a_font_that_names_no_letters_is_refused():
    content = (Path(__file__).parent / "worksheets" / "pdf_drop_cap_1.pdf").read_bytes()
    with pytest.raises(InputError) as refusal:
        extract(Source(content.replace(b"/ToUnicode", b"/NoUnicode")))
    assert refusal.value.code == "unreadable_pdf"


def test_threads_may_read_at_once_and_a_pause_may_read_another_file():
    source = Source(pdf([column(LINES)] * 10))
    expected, small = extract(source), Source(pdf([column(LINES)]))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: extract(source, lambda: extract(small)), range(8))) == [expected] * 8
