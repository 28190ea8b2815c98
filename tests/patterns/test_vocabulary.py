import pytest

from shared.result import RANKS
from worker.extract.blocks import Source


@pytest.fixture(scope="module")
def entries(analyzer):
    return lambda text: {entry.lemma: entry for entry in analyzer.analyze(Source(text)).vocabulary}


def quoted(text, entry):
    return [text[start:end] for start, end in entry.spans]


def test_a_lemma_has_one_entry_with_all_its_places(entries):
    text = "Das hängt vom Wetter ab. Es hat immer davon abgehangen. Gib mir die Äpfel und einen Apfel."
    found = entries(text)
    assert quoted(text, found["abhängen"]) == ["hängt", "ab", "abgehangen"]
    assert quoted(text, found["Apfel"]) == ["Äpfel", "Apfel"]
    assert not found.keys() & {"hängen", "ab"}


def test_a_fixed_phrase_takes_the_place_of_its_words(entries):
    text = "Bei dem Unfall kamen zwei Menschen ums Leben."
    found = entries(text)
    assert quoted(text, found["ums Leben kommen"]) == ["kamen", "ums Leben"]
    assert "sterben" in found["ums Leben kommen"].easier
    assert "kommen" not in found


@pytest.mark.parametrize(
    "text",
    [
        "Farzaneh kommt aus Herat.",
        "Rapunzel wohnt in Kleinwelka.",
        "Das ist Frau Fuchs aus Deir ez-Zor.",
        "Krzysztof Wiśniewski wohnt in Mönchengladbach.",
        "Meine Oma ist siebenundachtzig und ist 1941 geboren.",
        "Meine Nummer ist 0171/2345, meine E-Mail anna@beispiel.de.",
    ],
)
def test_names_and_numbers_are_no_vocabulary(entries, text):
    assert [entry.lemma for entry in entries(text).values() if entry.level != "A1"] == []


@pytest.mark.parametrize(
    ("word", "like"),
    [
        ("Verkäuferin", "Verkäufer"),
        ("Köchin", "Koch"),
        ("Gartentisch", "Garten"),
        ("Küchenfenster", "Fenster"),
        ("Fristverlängerung", "Frist"),
    ],
)
def test_a_feminine_form_or_compound_has_the_level_of_its_parts(entries, word, like):
    found = entries(f"Wir sehen die {word}. Wir sehen den {like}.")
    assert RANKS[found[word].level] - RANKS[found[like].level] in ((0, 1) if like == "Frist" else (0,))


def test_an_unlisted_word_is_hard(entries):
    assert entries("Die Präklusion ist da.")["Präklusion"].level == "C1"


@pytest.mark.parametrize(
    "markdown",
    [
        "# Der Bescheid zur Erstattung",
        "- Erstattung der Kosten\n- Brot",
        "| a | b |\n|-|-|\n| Erstattung | Brot |",
    ],
)
def test_headings_list_items_and_cells_count(analyzer, markdown):
    result = analyzer.analyze(Source(f"{markdown}\n\nDas ist gut.", "text/markdown"), target_level="A2")
    assert "Erstattung" in result.summary.new_words
    assert (result.summary.barriers, result.summary.fits) == ([], False)


def test_an_option_is_read_with_its_stem(analyzer):
    text = "Die Partei hat verloren. Ihr Chef wirft …\na) das Handtuch\nb) einen Ball"
    result = analyzer.analyze(Source(text))
    (idiom,) = (entry for entry in result.vocabulary if entry.lemma == "das Handtuch werfen")
    assert quoted(text, idiom) == ["das Handtuch"]
    assert [quoted(text, entry) for entry in result.vocabulary if entry.lemma == "Chef"] == [["Chef"]]


def test_a_heading_in_another_language_adds_no_words(entries):
    assert entries("Read the following text carefully\n\nDas Haus ist alt.").keys() == {
        "der",
        "Haus",
        "sein",
        "alt",
    }


@pytest.mark.parametrize(
    "explanation",
    [
        "Sie können nein sagen. Das nennt man Einspruch.",
        "Ein Einspruch ist ein Brief an das Amt.",
        "Sie schreiben einen Einspruch (= Sie sagen nein).",
        "Einspruch bedeutet: Sie sagen nein.",
    ],
)
def test_a_word_that_the_text_explains_makes_no_barrier(analyzer, explanation):
    use = "Der Einspruch und der Anspruch sind da."
    alone, explained = (analyzer.analyze(Source(text)) for text in (use, f"{explanation} {use}"))
    assert [entry.lemma for entry in alone.vocabulary if entry.explained] == []
    assert [entry.lemma for entry in explained.vocabulary if entry.explained] == ["Einspruch"]
    assert explained.sentences[-1].level < alone.sentences[-1].level


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("- Erwerbsminderungsrente\n- Brot", "Erwerbsminderungsrente"),
        ("Abgaben steigen jedes Jahr.", "Abgabe"),
        ("Das ist Schwarzarbeit.", "Schwarzarbeit"),
        ("Bitte halten Sie Rücksprache mit uns. Die Rücksprache ist wichtig.", "Rücksprache"),
        ("Er ging gen Norden.", "gen"),
    ],
)
def test_a_hard_word_does_not_pass_for_a_name_or_an_easy_word(entries, text, lemma):
    assert entries(text)[lemma].level >= "B2"


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Geben Sie zwei Esslöffel Öl in die Pfanne.", "Esslöffel"),
        ("Es hat mir leidgetan.", "leidtun"),
        ("Es hat mir leidgetan, dass ich dich nicht angerufen habe.", "leidtun"),
        ("Ich hätte gern eine Apfelschorle.", "Apfelschorle"),
        ("Sie fahren mit der Straßen-Bahn.", "Straßenbahn"),
    ],
)
def test_an_everyday_word_is_easy(entries, text, lemma):
    assert entries(text)[lemma].level <= "A2"


@pytest.mark.parametrize(
    ("text", "lemma", "level"),
    [
        ("Da es regnet, bleiben wir zu Hause.", "da", "B1"),
        ("Seit ich hier wohne, bin ich froh.", "seit", "B1"),
        ("Um Geld zu sparen, koche ich selbst.", "um", "B1"),
        ("Laut einer Studie schlafen viele zu wenig.", "laut", "B2"),
        ("Da vorne links!", "da", "A1"),
        ("Da, wo ich wohne, ist es schön.", "da", "A1"),
        ("Seit gestern bin ich krank.", "seit", "A1"),
        ("Um wie viel Uhr kommst du?", "um", "A1"),
        ("Laut singen macht Spaß.", "laut", "A1"),
    ],
)
def test_a_first_word_has_the_level_of_its_part_of_speech(entries, text, lemma, level):
    assert entries(text)[lemma].level == level


def test_a_verb_and_an_adverb_make_no_invented_word(entries):
    assert "zusammenessen" not in entries("Die Kinder essen zusammen.")
    assert "dasein" not in entries("Wir sind von Montag bis Freitag da.")


def test_a_separable_verb_quotes_its_particle_whatever_its_tag(entries):
    text = "Dann kommen Salz, Pfeffer und Petersilie dazu."
    assert quoted(text, entries(text)["dazukommen"]) == ["kommen", "dazu"]


def test_a_misspelt_noun_with_a_suffix_is_no_vocabulary(entries):
    assert "Wonung" not in entries("Die Wonung ist schön.")


def test_the_label_of_a_form_field_is_not_explained(analyzer):
    text = "Bitte füllen Sie das aus.\n\nUnterhaltspflicht: ______\nKaution: 900 Euro"
    result = analyzer.analyze(Source(text), target_level="A2")
    assert [entry.lemma for entry in result.vocabulary if entry.explained] == []
    assert result.summary.fits is False


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Er hat Gicht und Rheuma.", "Rheuma"),
        ("Er leidet unter Rheuma.", "Rheuma"),
        ("Das kann passieren:\n- Schwindel\n- Tachykardie", "Tachykardie"),
        ("Das ist Wucher.", "Wucher"),
        ("Das ist Humbug.", "Humbug"),
    ],
)
def test_a_noun_is_listed_under_its_own_lemma(entries, text, lemma):
    assert lemma in entries(text)
