from benchmarks.documents import epub
from worker.extract.blocks import Source
from worker.extract.formats import extract


def blocks(content):
    return [(block.kind, block.text) for block in extract(Source(content, None, "Buch.epub"))]


def test_chapters_come_in_the_order_of_the_spine():
    items = [
        ("a", "1.xhtml", ""),
        ("b", "../Text/Zw%C3%B6lf.xhtml", ""),
        ("c", "2.xhtml", ""),
        ("n", "3.xhtml", "nav"),
    ]
    manifest = "".join(f'<item id="{n}" href="{link}" properties="{own}"/>' for n, link, own in items)
    spine = "".join(f'<itemref idref="{name}"/>' for name in ("n", "b", "cover", "a"))
    cover = '<item id="cover" href="cover.svg" media-type="image/svg+xml"/>'
    others = {
        "book/book.opf": f"<package><manifest>{manifest}{cover}</manifest><spine>{spine}</spine></package>",
        "Text/Zwölf.xhtml": "<p>Es&nbsp;beginnt schön.</p>".encode("utf-16"),
    }
    assert blocks(epub(["<p>Es endet.</p>", "<p>Nie.</p>", "<p>Wie es beginnt</p>"], others)) == [
        ("contents", "Wie es beginnt"),
        ("paragraph", "Es beginnt schön."),
        ("paragraph", "Es endet."),
    ]


def test_page_numbers_and_footnotes_stay_out_of_a_sentence():
    chapter = (
        '<script src="a.js"/><p><a id="top"/>Er kommt <span epub:type="pagebreak">12</span>heute'
        '<a epub:type="noteref">1</a>.</p><aside epub:type="footnote"><p>Das ist Montag.</p></aside>'
    )
    assert blocks(epub([chapter])) == [("paragraph", "Er kommt heute."), ("footnote", "Das ist Montag.")]


def test_a_linked_style_sheet_marks_headings_and_hides_text():
    links = '<link rel="stylesheet" href="a.css"/><link rel="stylesheet" href="https://example.org/a.css"/>'
    body = '<p class="a">Er kommt</p><p class="b">Nie.</p><p>Das ist der erste Satz.</p>'
    others = {
        "book/1.xhtml": f"<html><head>{links}</head><body>{body}</body></html>",
        "book/a.css": ".a { font-weight: bold } .b { display: none }",
    }
    assert blocks(epub([""], others)) == [("heading", "Er kommt"), ("paragraph", "Das ist der erste Satz.")]


def test_an_obfuscated_font_is_no_copy_protection():
    listing = '<encryption><CipherReference URI="book/font.otf"/></encryption>'
    assert blocks(epub(["<p>Ja.</p>"], {"META-INF/encryption.xml": listing})) == [("paragraph", "Ja.")]
