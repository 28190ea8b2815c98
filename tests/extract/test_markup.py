import pytest


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>Eins ist da<p>Zwei ist hier.", ["Eins ist da", "Zwei ist hier."]),
        ("<div>Er kommt.<div>Sie geht.</div>Es regnet.</div>", ["Er kommt.", "Sie geht.", "Es regnet."]),
        ("<p><b>Das brauchen Sie</b><br>Papier ist nötig.</p>", ["Papier ist nötig."]),
        (
            "<p><b>Lesen Sie den Text.</b></p><p>Er ist nicht sehr lang.</p>",
            ["Lesen Sie den Text.", "Er ist nicht sehr lang."],
        ),
        ('<p style="font-size:24px">Wer kommt?</p><p>Anna kommt heute.</p>', ["Anna kommt heute."]),
        ("<p>Sie ruft an,</p><p>wenn es regnet.</p>", ["Sie ruft an, wenn es regnet."]),
        ('<p>Er kommt<span style="DISPLAY: none"> nie</span><del> spät</del>.</p>', ["Er kommt."]),
        ('<p hidden>Nie.</p><p class="sr-only">Nie.</p><p class="d-none d-md-block">Ja.</p>', ["Ja."]),
        (
            "<style>.a{display:none}@media print{.b{display:none}}</style><p class=a>Nie.<p class=b>Ja.",
            ["Ja."],
        ),
        ("<body><p>Er kommt.</p></body></html><p>Sie geht.</p>", ["Er kommt.", "Sie geht."]),
        (
            "<p>Ich <input> Anna und <select><option>bin<option>bist</select> da.</p>",
            ["Ich ___ Anna und ___ da."],
        ),
        ("<p>Ich <u>&nbsp;&nbsp;&nbsp;&nbsp;</u> Anna.</p>", ["Ich ___ Anna."]),
        (
            "<p>Es gilt <math><mi>x</mi></math> oder \\[a <b>+</b> b\\].</p>",
            ["Es gilt [Formel] oder [Formel]."],
        ),
        (
            "<p>Im Jahr 1990<sup>2</sup> gab es 10<sup>3</sup> Autos<sup>[4]</sup>.</p>",
            ["Im Jahr 1990 gab es 10³ Autos."],
        ),
        ("<p>Er {2:SA:%50%ist~=hat\\~#Gut} {1:MC:~%0%nie} Zeit.</p>", ["Er hat~ ___ Zeit."]),
        (
            '<span lang="en" class="multilang">Yes.</span><span lang="de_du" class="multilang">Ja.</span>',
            ["Ja."],
        ),
        ("<p>{mlang de}Ja.{mlang}</p><p>{mlang other}Okay.{mlang}</p>", ["Ja."]),
        ("<pre>Der Regen fällt,\ndie Sonne schläft.</pre>", ["Der Regen fällt, die Sonne schläft."]),
        ('<span style="display: block">Teil eins</span><span>Er kommt.</span>', ["Er kommt."]),
        ('<p><i class="material-icons">info</i> Das Büro ist zu.</p>', ["Das Büro ist zu."]),
        ('<p>Sieh das Bild<img class="d-block">an<img>.</p>', ["Sieh das Bild an."]),
        ('<p>Wähle <a class="btn">Test</a>oder <a class="btn">Ende</a>.</p>', ["Wähle Test oder Ende."]),
        (
            "<p><input type=radio>Er kommt heute<input type=radio>Er kommt nie",
            ["Er kommt heute", "Er kommt nie"],
        ),
        ('<p>{GENERICO:type="box"}Das ist ein Tipp.{GENERICO:type="box_end"}</p>', ["Das ist ein Tipp."]),
        (f"<h4>Er kommt.</h4><h4>{'Das ist nur groß gesetzt. ' * 6}</h4>", ["Das ist nur groß gesetzt."] * 6),
        ('<p>Ja.</p><div id="sdfootnote1"><p>Das ist eine Notiz.</p></div>', ["Ja."]),
    ],
)
def test_html_is_read_as_a_learner_sees_it(sentences, markup, expected):
    assert sentences(markup, "seite.html") == expected


def test_html_sent_as_plain_text_is_still_html(sentences):
    assert sentences("<p>Er kommt.</p><p>Sie geht.</p>") == ["Er kommt.", "Sie geht."]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Jede*r kennt eine*n Lehrer*in.", ["Jede*r kennt eine*n Lehrer*in."]),
        ("Die **Lehrer*innen** und *Schüler*innen* kommen.", ["Die Lehrer*innen und Schüler*innen kommen."]),
        ("Du geh*st* und hast es *ge*macht.", ["Du gehst und hast es gemacht."]),
        (
            "D___ Hund und d___ Katze (___) sind \\_\\_\\_ da.",
            ["D___ Hund und d___ Katze (___) sind ___ da."],
        ),
        (
            "Es gilt $a_1 * b_2$ und \\(c\\), nicht 5 $ oder 6 $.",
            ["Es gilt [Formel] und [Formel], nicht 5 $ oder 6 $."],
        ),
        ("Er kauft frische\nBrötchen.", ["Er kauft frische Brötchen."]),
        ("Sie ruft an,\n\nwenn es regnet.", ["Sie ruft an,", "wenn es regnet."]),
        ("Wir warten bis zum\n1. Mai auf dich.", ["Wir warten bis zum 1. Mai auf dich."]),
        ("1. Lesen Sie.\n1. Schreiben Sie.", ["Lesen Sie.", "Schreiben Sie."]),
        ("**Anna:** Kommst du\n**Tom:** Ja.", ["Kommst du", "Ja."]),
        ("Er kommt.[^1]\n\n[^1]: Das ist eine Notiz.", ["Er kommt."]),
        ("```\nDas ist Code.\n```\n\n<!-- Das ist geheim. -->\n- [x] Er kommt.", ["Er kommt."]),
        ("---\nEr kommt.\n\n---\nSie geht.", ["Er kommt.", "Sie geht."]),
    ],
)
def test_markdown_keeps_the_german_that_looks_like_markup(sentences, markdown, expected):
    assert sentences(markdown, "lektion.md") == expected
