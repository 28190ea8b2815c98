import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worker.segment.sentences import split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


# A bar stands where a sentence ends.
CASES = {
    "abbreviations": """
        Bring bitte etwas Obst mit, z. B. Birnen oder reife Pflaumen.
        Manche lernen weiter, z.B. Pflegekräfte.
        Z. B. Die Räuber lesen wir im Mai.
        Kommen Sie pünktlich, d. h. Sie sind um 7.45 Uhr da.
        Sie zeigt u. a. Fotos, Briefe, Karten usw. | Danach gibt es Kaffee bzw. Tee.
        Wir brauchen Stifte, Hefte etc. | Peter bringt alles mit.
        Er ruft in der Praxis von Prof. Dr. med. Beispiel an. | Er soll kommen.
        Dipl.-Ing. Weber wohnt in der Hauptstr. 5. | Seine Tel.-Nr. steht hier.
        Sie wohnt in der Goethestr. | Dort ist es ruhig.
        Caesar starb 44 v. Chr. | Sein Erbe war Augustus.
        Er wurde 46 v. Chr. Diktator.
        Batterien nimmt i. d. R. der Supermarkt zurück.
        Der Verein heißt Lesewelt e. V. | Er hat 3 Mio. Mitglieder.
        Wir bitten um eine schriftl. Anmeldung.
        Das Buch gehört Dir. | Nimm es bitte mit.
        Das ist Max. | Paul ist sein Bruder.
        Ich kenne Jan. | Lena kennt ihn nicht.
        Das ist eine neue Art. | Forscher fanden sie in Peru.
        Sie trägt ein Dirndl. | Paul staunt.
        Ich war das nicht, er war es. | So. | Jetzt weißt du es.
    """,
    "ordinals and dates": """
        Die Kurse beginnen am 14. Oktober im 2. Stock des Rathauses.
        Die Brücke steht seit 1987. | Sie wird nun saniert.
        Die Mauer fiel 1989. | Berlin feierte.
        Das geschah um 1900. | Autos gab es kaum.
        Die Führung beginnt in Raum 12. | Kinder zahlen nichts.
        Ich bin 12. | Anna ist 13.
        Er kam am 3. | Dann fuhr er weiter.
        Das gilt seit 1. Januar 2020. | 300 Leute sind betroffen.
        Die 1. und 2. Mannschaft spielen heute.
        Es geschah im 18./19. Jahrhundert.
        Vom 3. bis 5. Mai ist frei.
        Wir hören Beethovens 9. Sinfonie.
        Er feiert seinen 50. Hochzeitstag.
        Sie war das 1000. Mitglied.
        Der Kurs endet am 14.11.2031. | Dann haben alle das Niveau B1. | Prüfungen gibt es nicht.
        Sie hat am 3.10. Geburtstag.
        Der Brief kam am 3. 10. 2031 an.
        3. Klassen dürfen kostenlos mitspielen.
        1. Lies den Text. | 2. Die Fragen stehen unten.
        Er spielt beim 1. FC Köln.
        Das Spiel endete 2:1. | Bayern war besser.
        Das kostet 3,50. | Kinder zahlen weniger.
    """,
    "names and letters": """
        Dort hängt ein Bild von Ludwig II. aus Bayern.
        Damals wurde Friedrich II. König.
        Ihm folgte Heinrich VIII. | Er heiratete oft.
        J. S. Bach und Johann W. Goethe kannten sich nicht.
        Obst hat viel Vitamin C. | Orangen haben am meisten.
        Der Turm misst 30 m. | Besucher dürfen hinauf.
        Der Wert stieg um 5 %. | Experten staunen.
    """,
    "law": """
        Nach § 5 Abs. 2 S. 1 der Hausordnung ist das Essen verboten.
        Das steht in Art. 3 Abs. 1 GG i. V. m. § 7 Nr. 2 BGB. | Niemand bestreitet es.
        Lies S. 12 ff. | Dort steht mehr (vgl. Abb. 3).
    """,
    "speech": """
        „Kommst du morgen mit?“, fragte Lena ihren Bruder.
        „Kommst du mit?“ fragte Lena. | Er nickte.
        „Kommst du mit?“ | Paul nickte.
        Er rief: »Der Zug ist weg.« | Dann gingen wir heim.
        Er fragte: "Wer ist da?" | Lena schwieg.
        „Der Saal ist voll. | Wir müssen warten.“ | Mila seufzte.
        „Ja.“ | – „Nein!“
        Wir schenken „Wo ist Walter?“ Kindern ab fünf.
        Sie nannte es „ein Wunder“. | Paul lachte.
        Komm her. | Setz dich. | Iss mit.
        Wirklich?! | Unglaublich!!! | Toll.
    """,
    "brackets and dots": """
        Die Karte kostet 3,50 € (inkl. Garderobe). | Mehr steht auf www.example.org/museum. | Danke.
        Er kam (endlich!) Anfang Mai.
        Er kam (wer weiß? Niemand sah es) sehr spät.
        Lies den Text. | (Du hast Zeit.) | Paul hilft dir.
        Mila dachte nach … und setzte sich.
        Mila dachte nach ... | Dann ging sie.
        Ich spiele ... Fußball.
        Er sagte […] Die Zeit sei um.
        Der Bus fährt stündlich; die Bahn fährt öfter.
        Das ist belegt.[3] | Niemand zweifelt.
        Das war toll! 😀 | Kommst du wieder?
        Wir warten. | ___ kommt der Bus? | [Formel] gilt immer.
    """,
    "typed in haste": """
        ich bin da. | du bist dort. | wir sehen uns.
        Das ist neu. | iPhones sind teuer.
    """,
}


@pytest.mark.parametrize(
    "case", [line.strip() for lines in CASES.values() for line in lines.strip().splitlines()]
)
def test_sentences_end_where_a_teacher_would_end_them(case):
    expected = case.split(" | ")
    assert sentences(" ".join(expected)) == expected


def test_a_missing_space_hides_no_boundary():
    assert sentences("Ich bin müde.Du auch?Ja.") == ["Ich bin müde.", "Du auch?", "Ja."]


@pytest.mark.parametrize("blank", ["\n\n", "\r\n\r\n", "\n \t\n", "\r\r", "\n\n\n"])
def test_a_blank_line_always_ends_a_sentence(blank):
    assert sentences(f"Frau Dr.{blank}weiter geht es") == ["Frau Dr.", "weiter geht es"]


def test_a_single_line_break_ends_none():
    assert sentences("Wir kommen am 3.\r\nMai an.") == ["Wir kommen am 3.\r\nMai an."]


PIECES = [
    "Er",
    "Haus",
    "am",
    "3",
    "z",
    "B",
    "usw",
    ".",
    ".",
    "?",
    "…",
    " ",
    " ",
    "\n",
    "„",
    "“",
    "(",
    ")",
    ":",
    "😀",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)))
def test_nothing_but_space_is_lost(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())
