import pytest
from hypothesis import given
from hypothesis import strategies as st

from worker.segment.tokens import token_spans

# A bar stands between tokens, with a space beside it where the text has one.
CASES = """
    Unsere| Lehrer:innen|,| Schüler*innen| und| Helfer_innen| planen|.
    Jede/r| Teilnehmer/-in| fragt| die| Lehrer(innen)| im| Lehrer*innenzimmer|.
    Sie| sagt|:| er|/|es| kommt|.
    Die| E-Mail-Adresse| der| 5-Tage-Woche|?
    Die| Hin-| und| Rückfahrt|,| Gartentür| und| -zaun|.
    Der| Plan| –| so| scheint| es| –| geht| zum| Glück| auf|.
    Am| 14.| Oktober| kam| Ludwig| II.| mit| J.| S.| Bach|.
    Die| Brücke| steht| seit| 1987|.
    „|Ich| bin| 12|.|“
    Obst|,| z. B.| Birnen|,| z.B.| Äpfel|,| i. d. R.| Pflaumen| usw.
    Z. B.| wohnt| Dipl.-Ing.| Weber| in| der| Hauptstr.| 5|.
    Das| steht| in| Art.| 3| und| ist| ihre| Art|.
    Um| 7.45| oder| 7:45| am| 14.11.2031| kostet| es| 3,50| €|,| 5,-| €| oder| 10 000| Euro|.
    Es| hat| 20| °C|,| 12,5| m²|,| 5|%| und| 30| km/h|.
    Mehr| auf| www.example.org/museum| (|https://example.org/a?b=1|)| oder| info@example.org|.
    Wir| warten| ___| d___| Bus|,| also| [Formel]|.
    Wie| geht's|,| wie| geht’s|?|!
    Das| Kran\u00adken\u00adhaus| hat| Ku\u0308he| ...
"""


@pytest.mark.parametrize("case", [line.strip() for line in CASES.strip().splitlines()])
def test_a_written_word_is_one_token(case):
    text = case.replace("|", "")
    assert [text[start:end] for start, end in token_spans(text)] == [part.strip() for part in case.split("|")]


@given(st.text())
def test_tokens_come_in_order_and_hold_every_letter_and_digit(text):
    spans = token_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(start < end for start, end in spans)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))
