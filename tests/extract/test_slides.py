import copy
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

from benchmarks.documents import SLIDE_NAMESPACES, odp, pptx, relationships, slide
from worker.extract.blocks import Source
from worker.extract.formats import extract

HIDING = (
    '<style:style style:name="off" style:family="drawing-page">'
    '<style:drawing-page-properties presentation:visibility="hidden"/></style:style>'
)


def blocks(content):
    return [(block.pages[0][1], block.kind, block.text) for block in extract(Source(content))]


def texts(content):
    return [text for *_, text in blocks(content)]


def paragraph(text, properties=""):
    return f"<a:p>{properties}<a:r><a:t>{text}</a:t></a:r></a:p>"


def shape(text, placeholder="", at=None, about=""):
    place = f'<p:spPr><a:xfrm><a:off x="{at[0]}00000" y="{at[1]}00000"/></a:xfrm></p:spPr>' if at else ""
    mark = f"<p:nvPr><p:ph {placeholder}/></p:nvPr>" if placeholder else ""
    body = text if text.startswith("<") else paragraph(text)
    return f"<p:sp><p:nvSpPr><p:cNvPr {about}/>{mark}</p:nvSpPr>{place}<p:txBody>{body}</p:txBody></p:sp>"


def graphic(data):
    return f"<p:graphicFrame><a:graphic><a:graphicData>{data}</a:graphicData></a:graphic></p:graphicFrame>"


def frame(text, attributes=""):
    return f"<draw:frame {attributes}><draw:text-box><text:p>{text}</text:p></draw:text-box></draw:frame>"


def test_pptx_slides_come_in_the_order_of_the_show_without_hidden_ones_or_notes():
    order = {
        "r1": ("slide", "slides/slide3.xml"),
        "r2": ("slide", "slides/slide2.xml"),
        "r3": ("slide", "/ppt/slides/slide1.xml"),
    }
    others = {
        "ppt/_rels/presentation.xml.rels": relationships(order),
        "ppt/slides/slide2.xml": slide(shape("Nie."), 'show="0"'),
        "ppt/slides/_rels/slide1.xml.rels": relationships({"r1": ("notesSlide", "../notes.xml")}),
        "ppt/notes.xml": slide(shape("Nie.")),
    }
    content = pptx([shape("Zuletzt.") + shape("Nie.", about='hidden="1"'), "", shape("Zuerst.")], others)
    assert blocks(content) == [(1, "paragraph", "Zuerst."), (3, "paragraph", "Zuletzt.")]


def test_a_pptx_placeholder_says_what_its_text_is():
    body = paragraph("ein Heft") + paragraph("Er kommt.", "<a:pPr><a:buNone/></a:pPr>")
    shapes = shape("Kurs B1", 'type="ftr"') + shape(body, 'idx="1"') + shape("Wer kommt?", 'type="title"')
    assert [block[1:] for block in blocks(pptx([shapes]))] == [
        ("heading", "Wer kommt?"),
        ("list_item", "ein Heft"),
        ("paragraph", "Er kommt."),
        ("page_footer", "Kurs B1"),
    ]


def test_pptx_shapes_are_read_by_their_place_which_a_layout_or_master_may_give():
    group = '<p:grpSp><p:nvGrpSpPr/><p:grpSpPr><a:xfrm><a:off y="5000000"/></a:xfrm></p:grpSpPr>{}</p:grpSp>'
    shapes = group.format(shape("Fünf.", at=(0, 2)) + shape("Vier.", at=(0, 0)))
    shapes += shape("Drei.", 'idx="1"') + shape("Zwei.", at=(40, 10)) + shape("Eins.", at=(1, 11))
    others = {
        "ppt/slides/_rels/slide1.xml.rels": relationships({"r1": ("slideLayout", "../layout.xml")}),
        "ppt/layout.xml": slide(shape("Nie.", 'idx="1"')),
        "ppt/_rels/layout.xml.rels": relationships({"r1": ("slideMaster", "master.xml")}),
        "ppt/master.xml": slide(shape("Nie.", 'type="body" idx="1"', (0, 30))),
    }
    assert texts(pptx([shapes], others)) == ["Eins.", "Zwei.", "Drei.", "Vier.", "Fünf."]


def test_pptx_tables_smart_art_and_formulas_are_read():
    cells = "".join(
        f"<a:tc {merged}><a:txBody>{paragraph(text)}</a:txBody></a:tc>"
        for text, merged in [("Zelle", ""), ("Nie", 'hMerge="1"')]
    )
    formula = shape("<a:p><a:r><a:t>Es gilt </a:t></a:r><a:m><a:t>x</a:t></a:m><a:r><a:t>.</a:t></a:r></a:p>")
    point = f"<pt><t>{paragraph('Planen')}</t></pt>"
    twice = (
        f"<AlternateContent><Choice>{formula}</Choice><Fallback>{shape('Nie.')}</Fallback></AlternateContent>"
    )
    others = {
        "ppt/slides/_rels/slide1.xml.rels": relationships({"r7": ("diagramData", "../data.xml")}),
        "ppt/data.xml": f"<model {SLIDE_NAMESPACES}><ptLst>{point}</ptLst></model>",
    }
    shapes = graphic(f"<a:tbl><a:tr>{cells}</a:tr></a:tbl>") + graphic('<relIds r:dm="r7"/>') + twice
    assert [block[1:] for block in blocks(pptx([shapes], others))] == [
        ("table_cell", "Zelle"),
        ("list_item", "Planen"),
        ("paragraph", "Es gilt [Formel]."),
    ]


def test_odp_slides_are_read_by_place_without_hidden_ones_or_notes():
    group = frame("Drei.", 'svg:x="1cm" svg:y="9cm"') + frame("Zwei.", 'svg:x="1cm" svg:y="2in"')
    shapes = (
        frame("Vier.", 'draw:transform="rotate (0.5) translate (1cm 70mm)"')
        + f"<draw:g>{group}</draw:g>"
        + '<draw:custom-shape svg:x="9cm" svg:y="3cm"><text:p>Eins.</text:p></draw:custom-shape>'
        + frame("Wer kommt?", 'presentation:class="title" svg:x="0cm" svg:y="15cm"')
        + frame("Nie.", 'draw:display="none"')
        + f"<presentation:notes>{frame('Nie.')}</presentation:notes>"
    )
    pages = f'<draw:page draw:style-name="off">{frame("Nie.")}</draw:page><draw:page>{shapes}</draw:page>'
    assert blocks(odp(pages, HIDING)) == [
        (2, "heading", "Wer kommt?"),
        *((2, "paragraph", text) for text in ("Eins.", "Zwei.", "Drei.", "Vier.")),
    ]


def as_slides(worksheet):
    """A slide for each heading, with speaker notes, and a hidden slide. Slides have no footnotes."""
    document = etree.parse(worksheet).getroot()
    names = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in [
            ("draw", "drawing"),
            ("svg", "svg-compatible"),
            *((n, n) for n in ("presentation", "style", "text")),
        ]
    )

    def add(parent, markup):
        parent.append(etree.fromstring(f"<a {names}>{markup}</a>")[0])
        return parent[-1]

    etree.strip_elements(document, "{*}note", "{*}annotation", "{*}master-styles", with_tail=False)
    document.set(
        etree.QName(document.nsmap["office"], "mimetype"), "application/vnd.oasis.opendocument.presentation"
    )
    add(document.find("{*}automatic-styles"), HIDING)
    show = document.find("{*}body/{*}text")
    parts, show.tag = list(show), etree.QName(document.nsmap["office"], "presentation")
    show.clear()
    for number, part in enumerate(parts):
        place = f'svg:x="1cm" svg:y="{number}cm" svg:width="25cm" svg:height="1cm"'
        if number == 0 or etree.QName(part).localname == "h":
            notes = frame("Das sage ich nur.", f'presentation:class="notes" {place}')
            title = frame(part.text, f'presentation:class="title" {place}')
            page = add(
                show, f"<draw:page>{title}<presentation:notes>{notes}</presentation:notes></draw:page>"
            )
        elif etree.QName(part).localname == "table":
            add(page, f"<draw:frame {place}/>").append(copy.deepcopy(part))
        else:
            add(page, f"<draw:frame {place}><draw:text-box/></draw:frame>")[0].append(copy.deepcopy(part))
    add(show, f'<draw:page draw:style-name="off">{frame("Das zeige ich nicht.", place)}</draw:page>')
    return etree.tostring(document, xml_declaration=True, encoding="UTF-8")


def test_a_worksheet_that_libreoffice_saves_as_slides_or_a_book_gives_the_same_sentences(tmp_path, sentences):
    if not (program := shutil.which("soffice") or shutil.which("libreoffice")):
        pytest.skip("LibreOffice is not installed")
    worksheet, slides = Path(__file__).parent / "worksheet.fodt", tmp_path / "slides.fodp"
    slides.write_bytes(as_slides(worksheet))
    found = {}
    for original, suffix in [(worksheet, "odt"), (worksheet, "epub"), (slides, "odp"), (slides, "pptx")]:
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", suffix, "--outdir", tmp_path, original]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        saved = tmp_path / f"{original.stem}.{suffix}"
        found[suffix] = sentences(saved.read_bytes(), saved.name)

    assert len(found["odt"]) == 27
    assert found == dict.fromkeys(found, found["odt"])
